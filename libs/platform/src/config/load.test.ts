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
  ['MCP_ENDPOINT_PATH', '/sse'],
  ['OAUTH_ISSUER', 'http://idp.test'],
])('%s=%s is refused in one line that names it', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name}[^\n]*$`));
});

test.each(['\r\n', '\r'])('config.yaml may have a BOM, %j, blank keys and one name for a list', async (lineBreak) => {
  const lines = [
    '\uFEFFplugins:',
    'auth:',
    '  api_keys:',
    `    - { name: ci, sha256: "${'AB'.repeat(32)}", groups: platform, expires: 2028-01-01 }`,
  ];
  const { file } = await withConfig(lines.join(lineBreak));

  expect(file.plugins).toEqual([]);
  expect(file.auth.api_keys).toEqual([
    { name: 'ci', sha256: 'ab'.repeat(32), groups: ['platform'], expires: Date.UTC(2028, 0, 1) },
  ]);
});

test.each([
  'deny: think, memory:restore',
  'deny: ["think, memory:restore"]',
  'deny: [think, memory: restore]',
  'deny:\n      - think\n      -\n      - memory: [restore]',
  '<<: { deny: [think, "memory:${NOT_SET_ANYWHERE:-restore}"] }',
])('a rule may be typed as %j', async (typed) => {
  expect((await withConfig(`policy:\n  - ${typed}`)).file.policy).toEqual([{ deny: ['think', 'memory:restore'] }]);
});

test.each(['a,b:c', 'a b:c', '"a, b: c"', 'a;b:c', "['a', 'b:c']", 'a\nb:c'])(
  'DISABLED_FUNCTIONS may be %j',
  (typed) => {
    expect(parseSettings({ DISABLED_FUNCTIONS: typed }).DISABLED_FUNCTIONS).toEqual(['a', 'b:c']);
  },
);

test('ids made of digits stay as they were typed, and plugins get numbers', async () => {
  const { file, OAUTH_CLIENT_ID } = await withConfig(`
    settings: { OAUTH_CLIENT_ID: 12345678901234567890123 }
    auth: { admin_groups: [0042], group_aliases: { 007: agents } }
    registries: [{ url: "https://repo.test/", password: 0123 }]
    rate_limit: { per_minute: 60 }
    tool_config: { greeter: { times: 2 } }`);

  expect(OAUTH_CLIENT_ID).toBe('12345678901234567890123');
  expect(file).toMatchObject({
    auth: { admin_groups: ['0042'], group_aliases: { '007': 'agents' } },
    registries: [{ password: '0123' }],
    rate_limit: { per_minute: 60 },
    tool_config: { greeter: { times: 2 } },
  });
});

test('config.yml is read too, and --env-file may begin with ~', async () => {
  vi.stubEnv('HOME', folder);
  vi.stubEnv('MCP_SERVER_NAME', undefined);
  writeFileSync(join(folder, 'config.yml'), 'rate_limit: { per_minute: 1 }');
  writeFileSync(join(folder, 'team.env'), 'MCP_SERVER_NAME=team');
  expect(await loadSettings({}, '~/team.env')).toMatchObject({
    MCP_SERVER_NAME: 'team',
    file: { rate_limit: { per_minute: 1 } },
  });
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
  ['policy: [{ deny: [think], allow: }]\nsettings: { NO_SUCH: 1 }', 'settings.NO_SUCH'],
  ['policy:\n  - groups:\n    allow: ["*"]', 'policy[0].groups: expected a group'],
  ['policy:\n  - groups:\n      -\n    allow: ["*"]', 'policy[0].groups: expected a group'],
  ['policy: [{ groups: [], deny: [think] }]', 'policy[0].groups: expected a group'],
  ['policy:\n  - groups: interns, contractors\n    deny: think', 'policy[0].groups: expected a list in brackets'],
  ['policy:\n  - deny:\n      - memory:', 'policy[0].deny'],
  ['rate_limit: { per_minute: "" }', 'rate_limit.per_minute: expected a whole number'],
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
