import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLIENTS, KEY_VARIABLE, targetFor } from './clients.ts';

const target = targetFor('https://mcp.example.com/mcp', ['core', 'a&b'], `it's "$HOME"`);

test.each(CLIENTS)('every remote set-up of $name has the address, and sign-on has the client id', ({ setUps }) => {
  for (const method of ['open', 'key'] as const) expect(setUps[method](target)).toContain('/mcp?toolsets=core,a%26b');
  expect(setUps.oauth({ ...target, clientId: 'abc123' })).toMatch(/abc123/);
  expect(setUps.oauth(target)).toMatch(/core,a(%26|&)b/);
  const plain = targetFor('https://mcp.example.com/mcp');
  expect(setUps.oauth(plain)).toBe(setUps.open(plain));
});

test('VS Code signs in at the OAuth resource itself, and names its toolsets in a header', () => {
  const { setUps } = CLIENTS.find(({ name }) => name === 'VS Code');
  expect(JSON.parse(setUps.oauth(target)).servers.devtools).toMatchObject({
    url: 'https://mcp.example.com/mcp',
    headers: { 'X-MCP-Toolsets': 'core,a&b' },
  });
});

test('a shell passes on the words of a command as they are', () => {
  const { setUps } = CLIENTS[0];
  const script = `claude() { printf '%s\\n' "$@"; }; ${KEY_VARIABLE}=secret; ${setUps.oauth(target)}; ${setUps.key(target)}`;
  const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\n');
  expect(words).toEqual(expect.arrayContaining([target.url, target.clientId, 'Authorization: Bearer secret']));
});
