import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runCommand } from '@devtools/testing';
import { expect, test } from 'vitest';
import { gatewayForTest, keyEntry, send, WITH_PROBE } from '../support/gateway.ts';

test('version prints that of the package', async () => {
  expect((await runCommand(['version'])).stdout).toBe(
    `${JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version}\n`,
  );
});

test('call takes JSON or pairs, and prints only the text', async () => {
  expect(await runCommand(['call', 'think', '{"thought": "a=b"}'])).toEqual({ code: 0, stdout: 'a=b\n', stderr: '' });
  expect(await runCommand(['call', 'rows', 'count=2', ...WITH_PROBE])).toEqual({
    code: 0,
    stdout: '[{"row":0},{"row":1}]\n',
    stderr: '',
  });
});

test.each([
  [['call', 'think'], 'Invalid arguments. thought'],
  [['call', 'thunk'], 'Unknown tool: thunk'],
  [['call', 'think', '{"thought"'], 'not valid JSON'],
  [['call', 'think', 'hello'], 'Expected key=value'],
  [['--port', 'eighty', '-t', 'http'], 'MCP_SERVER_PORT: expected a number'],
  [['--toolsets', 'cor'], 'there is no toolset "cor"'],
  [['--config', 'missing.yaml'], 'missing.yaml'],
  [['sevre'], "unknown command 'sevre'"],
  [['cal', 'think'], "unknown command 'cal'"],
  [['tools', 'thunk'], 'thunk is not listed'],
  [['key', 'create', ' '], 'needs a name'],
  [['key', 'create', 'ci', '--expires', '2020-01-01'], 'would never work'],
  [['tools', '--url', 'http://127.0.0.1:9/mcp'], 'ECONNREFUSED'],
])('%j fails with one line', async (args, cause) => {
  const { code, stdout, stderr } = await runCommand(args);
  expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringContaining(cause)],
  });
});

test('a port in use fails with one line', async () => {
  const { url } = await gatewayForTest();
  const { code, stderr } = await runCommand(['-t', 'http', '--port', new URL(url).port]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^mcp-devtools: .*address already in use.*--port.*\n$/)]);
});

test('tools lists a line for each', async () => {
  expect((await runCommand(['tools'])).stdout).toMatch(/^think +Write down reasoning before acting\.$/m);
});

test("tools NAME lists that tool's arguments", async () => {
  const { stdout } = await runCommand(['tools', 'memory']);
  expect(stdout).toMatch(/^operation +\(.*search_nodes.*, required\)/m);
  expect(stdout).toMatch(/^ {2}query +\(string\)/m);
});

test('doctor names what is wrong, with its remedy', async () => {
  const { code, stdout } = await runCommand(['doctor'], {
    env: { REDIS_URL: 'redis://127.0.0.1:9', DEVTOOLS_REGISTRY_ADDR: '127.0.0.1:9' },
  });
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAIL {2}redis\n.*Check REDIS_URL/);
  expect(stdout).toMatch(/FAIL {2}registry\n.*unavailable/);
});

test('key create prints a key, and an entry that admits it', async () => {
  const { stdout } = await runCommand(['key', 'create', 'ci: "main"', '--groups', 'a, b,', '--expires', '2999-01-01']);
  const platform = await gatewayForTest({ config: { auth: { api_keys: [keyEntry('other')] } } });
  platform.writeConfig(stdout.slice(stdout.indexOf('auth:')));
  await platform.gateway!.waitForOutput(/Reloaded/);

  const { json } = await send(`${platform.url}/doc`, { token: /^mdt_\S+$/m.exec(stdout)![0] });
  expect(json.caller).toMatchObject({ id: 'key:ci: "main"', groups: ['a', 'b'] });
});

test('call, tools and doctor work against a remote endpoint', async () => {
  const { url } = await gatewayForTest({
    config: { auth: { api_keys: [keyEntry('ada'), keyEntry('root', { groups: ['ops'] })], admin_groups: ['ops'] } },
    env: { DEVTOOLS_REGISTRY_ADDR: '127.0.0.1:9' },
  });
  const remote = ['--url', `${url}/mcp`, '--auth-token', 'ada-key'];

  expect(await runCommand(['call', 'wait', 'ms=10', ...remote])).toEqual({
    code: 0,
    stdout: '{"caller":"key:ada"}\n',
    stderr: '',
  });
  expect((await runCommand(['tools', ...remote])).stdout).toContain('whoami');
  const { stdout } = await runCommand(['doctor', ...remote]);
  expect(stdout).toContain('ok    plugin: probe');
  expect(stdout).toMatch(/FAIL {2}registry\n +Ask the operator/);
  expect(stdout).not.toMatch(/127\.0\.0\.1|\//);
  expect((await runCommand(['doctor', ...remote.with(-1, 'root-key')])).stdout).toContain('is unavailable');
  expect(await runCommand(['tools', '--url', url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--auth-token'),
  });
});
