import { rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { temporaryFolder } from '@devtools/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadSettings, parseSettings, secretsOf } from './index.ts';

let folder: string;
beforeEach(() => {
  folder = temporaryFolder();
  vi.stubEnv('DEVTOOLS_DATA_DIR', folder);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function withConfig(text: string, flags = {}) {
  writeFileSync(join(folder, 'config.yaml'), text);
  return loadSettings(flags);
}

test('a flag beats the environment, which beats config.yaml', async () => {
  vi.stubEnv('MCP_SERVER_PORT', '2');
  vi.stubEnv('MCP_SERVER_NAME', 'environment');
  vi.stubEnv('LOG_LEVEL', ' ');
  const config =
    'server: { log_level: WARN, sse: { port: 1 } }\nsettings: { MCP_SERVER_NAME: file, MCP_TOOLSETS: [core, files] }';

  expect(await withConfig(config, { MCP_SERVER_PORT: '3' })).toMatchObject({
    MCP_SERVER_PORT: 3,
    MCP_SERVER_NAME: 'environment',
    LOG_LEVEL: 'warn',
    MCP_TOOLSETS: ['core', 'files'],
  });
});

test('values are read as people write them', () => {
  const written = {
    DEVTOOLS_DATA_DIR: '~/data',
    DISABLED_TOOLS: ' a, b ,,',
    MCP_SESSION_TIMEOUT: '1h30m0s',
    TOOL_TIMEOUT: '90',
    AUDIT_LOG: 'No',
    HTTPS_PROXY: 'proxy.test:3128',
  };
  expect(parseSettings(written)).toMatchObject({
    DEVTOOLS_DATA_DIR: join(homedir(), 'data'),
    DISABLED_TOOLS: ['a', 'b'],
    MCP_SESSION_TIMEOUT: 5_400_000,
    TOOL_TIMEOUT: 90_000,
    AUDIT_LOG: false,
    HTTPS_PROXY: 'http://proxy.test:3128',
  });
});

test.each([
  ['MCP_SERVER_PORT', 'eighty'],
  ['MCP_SERVER_PORT', '70000'],
  ['MCP_SESSION_TIMEOUT', 'soon'],
  ['REDIS_URL', 'localhost:6379'],
  ['EGRESS_ALLOW_PRIVATE', '10.0.0.0/33'],
  ['OAUTH_ISSUER', 'http://idp.test'],
])('%s=%s is refused in one line that names it', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name}[^\n]*$`));
});

test('config.yaml may have a BOM, CRLF, blank keys and one name for a list', async () => {
  const lines = [
    '\uFEFFplugins:',
    'auth:',
    '  api_keys:',
    `    - { name: ci, sha256: "${'AB'.repeat(32)}", groups: platform, expires: 2028-01-01 }`,
  ];
  const { file } = await withConfig(lines.join('\r\n'));

  expect(file.plugins).toEqual([]);
  expect(file.auth.api_keys).toEqual([
    { name: 'ci', sha256: 'ab'.repeat(32), groups: ['platform'], expires: Date.UTC(2028, 0, 1) },
  ]);
});

test('a variable fills a value, and cannot change the structure', async () => {
  vi.stubEnv('REPO_TOKEN', 'a", mirror: true, b: "');
  const settings = await withConfig('registries: [{ url: "https://repo.test/", token: "${REPO_TOKEN}" }]');

  expect(settings.file.registries).toMatchObject([{ token: process.env.REPO_TOKEN, mirror: false }]);
  expect(secretsOf(settings)).toContain(process.env.REPO_TOKEN);
});

test.each([
  ['polcy: []', 'Unrecognized key: "polcy"'],
  ['policy: [{ groups: [a] }]', 'policy[0]: expected `allow` or `deny`'],
  ['policy: [{ groups: , deny: [think], allow: }]\nsettings: { NO_SUCH: 1 }', 'settings.NO_SUCH'],
  ['plugins: ["${NOT_SET_ANYWHERE}"]', 'the variable NOT_SET_ANYWHERE is not set'],
  ['auth: { token: hunter2\n', 'line 2'],
])('a bad config.yaml is refused with its cause: %s', async (text, cause) => {
  const { message } = await withConfig(text).catch((error) => error);
  expect(message).toContain(join(folder, 'config.yaml'));
  expect(message).toContain(cause);
  expect(message).not.toMatch(/\n|hunter2/);
});

test('tokens and the passwords in URLs count as secrets', () => {
  const settings = parseSettings({
    DEVTOOLS_AUTH_TOKEN: 'shared-token',
    DATABASE_URL: 'postgres://user:db-password@db.test/x',
  });
  expect(secretsOf(settings).toSorted()).toEqual(['db-password', 'shared-token']);
});
