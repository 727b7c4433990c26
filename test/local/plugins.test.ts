import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, runCommand, startUpstream, temporaryFolder } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { gatewayForTest, keyEntry } from '../support/gateway.ts';

const SDK = '{ definePlugin, defineTool, DevtoolsError, z }';
const AS_MODULE = `import ${SDK} from 'mcp-devtools-platform/plugin';\nexport default`;
const AS_COMMONJS = `const ${SDK} = require('mcp-devtools-platform/plugin');\nmodule.exports =`;
const DATA = '.mcp-devtools';

/** A plugin whose one tool has its name. */
function plugin(name: string, { head = AS_MODULE, fields = '', run = `'${name}'`, tool = name, parts = '' } = {}) {
  const tools = `[defineTool({ name: '${tool}', description: 'A tool.', input: z.object({}), run: async () => ${run} })]`;
  return `${head} definePlugin({ name: '${name}', description: '', ${fields} setup: (given) => ({ tools: ${tools}, ${parts} }) });`;
}

function homeWith(files: Record<string, string>) {
  const home = temporaryFolder();
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return home;
}

test('plugins load from files, folders and packages, in every module format, and never from the working folder', async () => {
  const home = homeWith({
    [`${DATA}/plugins/a.ts`]: plugin('typed', { run: "'typed' as string" }),
    [`${DATA}/plugins/b.js`]: plugin('plain'),
    [`${DATA}/plugins/c.mjs`]: plugin('esm'),
    [`${DATA}/plugins/d.cjs`]: plugin('cjs', { head: AS_COMMONJS }),
    [`${DATA}/plugins/e.js`]: plugin('required', { head: AS_COMMONJS }),
    [`${DATA}/plugins/f/index.ts`]: `export { default } from './inner.ts';`,
    [`${DATA}/plugins/f/inner.ts`]: plugin('folder'),
    [`${DATA}/plugins/g/package.json`]: '{ "name": "g", "type": "module", "exports": "./lib/main.js" }',
    [`${DATA}/plugins/g/lib/main.js`]: plugin('exported'),
    [`${DATA}/plugins/_helper.ts`]: 'throw new Error()',
    [`${DATA}/plugins/a.test.ts`]: 'throw new Error()',
    [`${DATA}/team/package.json`]: '{ "dependencies": { "left": "1" } }',
    [`${DATA}/team/node_modules/left/index.js`]: 'module.exports = "depends";',
    [`${DATA}/team/h.ts`]: `import left from 'left';\n${plugin('depends', { fields: "dependencies: ['left'],", run: 'left' })}`,
    [`${DATA}/node_modules/@acme/tools/package.json`]: '{ "name": "@acme/tools", "type": "module", "main": "main.js" }',
    [`${DATA}/node_modules/@acme/tools/main.js`]: plugin('packaged'),
    'flagged/index.cjs': plugin('flagged', { head: AS_COMMONJS }),
    'plugins/untrusted.ts': plugin('untrusted'),
  });
  const config = { plugins: ['./team', '@acme/tools', './plugins', './plugins/f/index.ts'] };
  const gateway = await gatewayForTest({ home, config, args: ['--app', './flagged'] });
  const client = await gateway.connect();
  const listed = (await client.tools()).map(({ name }) => name);

  expect(gateway.stderr).not.toContain('A plugin failed');
  for (const name of [
    'typed',
    'plain',
    'esm',
    'cjs',
    'required',
    'folder',
    'exported',
    'depends',
    'packaged',
    'flagged',
  ]) {
    expect(listed).toContain(name);
    expect((await client.call(name)).text).toBe(name);
  }
  for (const name of ['untrusted', 'initiate_session', 'maxkb', 'get_weather']) expect(listed).not.toContain(name);
});

test('a misspelt name in enabled_tools or tool_config is reported, and no other', async () => {
  const home = homeWith({ [`${DATA}/plugins/a.js`]: plugin('mine'), [`${DATA}/plugins/b.js`]: plugin('off') });
  const known = { mine: true, Workflow: true, off: false, weather: false, files: true, think: false, 'parse_*': false };
  const config = { enabled_tools: { ...known, workflows: true, fetchurl: false }, tool_config: { wether: {} } };
  const { stdout, stderr } = await runCommand(['tools'], { home, config });
  expect(stdout).toContain('initiate_session');
  expect(stderr).toMatch(/\["workflows","fetchurl"\]/);
  expect(stderr).toContain('wether');
});

test('every variable that a built-in plugin reads is in the example .env', () => {
  const folder = join(ROOT, 'libs/plugins/src');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const read = files.flatMap((file) => readFileSync(join(folder, file), 'utf8').match(/(?<=\benv\.)[A-Z_]+/g) ?? []);
  const example = readFileSync(join(ROOT, '.env.example'), 'utf8');
  expect(read).toContain('MAXKB_HOST');
  expect(read.filter((name) => !example.includes(`# ${name}=`))).toEqual([]);
});

test('a plugin that fails is skipped, and doctor says why', async () => {
  const broken = {
    syntax: ['export default {{', 'Unexpected token'],
    empty: ['export const x = 1;', 'must come from definePlugin'],
    imports: ["import 'absent-package';", "Cannot find module 'absent-package'"],
    variable: [plugin('variable', { fields: "env: ['ACME_TOKEN']," }), 'Set ACME_TOKEN.'],
    needs: [plugin('needs', { fields: "dependencies: ['absent']," }), 'npm install absent'],
    settings: [
      plugin('settings', { fields: 'config: z.object({ size: z.number() }),' }),
      'tool_config.settings: size: expected number',
    ],
    throws: [plugin('throws', { parts: "x: (() => { throw new Error('No licence.') })()" }), 'No licence.'],
    named: [plugin('named', { tool: 'two words' }), 'tools[0].name: expected up to 64'],
    address: [plugin('address', { parts: "x: given.http.forOrigin('intranet')" }), 'begins http://'],
  };
  const home = homeWith({
    ...Object.fromEntries(Object.entries(broken).map(([name, [source]]) => [`${DATA}/plugins/${name}.ts`, source!])),
    [`${DATA}/plugins/off.ts`]: plugin('off', { fields: "dependencies: ['absent']," }),
    [`${DATA}/plugins/sound.ts`]: plugin('sound'),
    [`${DATA}/catalog.yaml`]: 'tools: { git: { usage: 3 } }',
  });
  const config = {
    plugins: ['./gone.ts', 'no-such-plugin'],
    enabled_tools: { off: false },
    tool_config: { settings: { size: 'big' }, workflow: { catalogs: './catalog.yaml' } },
  };
  // With one service's address set, doctor does not start the others.
  const env = { MAXKB_HOST: 'http://127.0.0.1:9', DEVTOOLS_SEARCH_ADDR: '127.0.0.1:9' };
  const { stdout } = await runCommand(['doctor', '--toolsets', 'core,variable'], { home, config, env });

  expect(stdout.match(/^FAIL {2}plugin: /gm)).toHaveLength(13);
  expect(stdout).toContain('ok    plugin: sound');
  expect(stdout).not.toContain('plugin: off');
  const reasons = [...Object.values(broken).map(([, reason]) => reason), 'no such file', 'no such package'];
  for (const reason of [...reasons, 'Set MAXKB_APPLICATION_ID', 'catalog.yaml: tools.git.usage'])
    expect(stdout).toContain(reason);
});

test.for([
  [plugin('mine', { tool: 'think' }), 'The tool think is defined by both core and mine.'],
  [plugin('workflow', { tool: 'other' }), 'Two plugins are named workflow'],
])('a duplicate name stops start-up (%#)', async ([source, message]) => {
  const result = await runCommand(['tools', '--app', 'p.ts'], { home: homeWith({ 'p.ts': source! }) });
  expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message!) });
});

test.for([{ args: ['call', 'mine'] }, { args: [] }])(
  'a plugin gets its settings, and is closed: $args',
  async ({ args }) => {
    const fields = 'config: z.object({ word: z.string() }),';
    const parts =
      "close: async () => (await import('node:fs')).writeFileSync(given.resolvePath('closed'), given.config.word)";
    const home = homeWith({ [`${DATA}/plugins/p.ts`]: plugin('mine', { fields, parts }) });
    expect(await runCommand(args, { home, config: { tool_config: { mine: { word: 'bye' } } } })).toMatchObject({
      code: 0,
    });
    expect(readFileSync(join(home, DATA, 'closed'), 'utf8')).toBe('bye');
  },
);

test("an author's error reaches the caller without secrets, a library's only the local user, and policy applies", async () => {
  const home = homeWith({
    [`${DATA}/plugins/a.ts`]: plugin('authored', {
      fields: "env: ['TOKEN'],",
      run: "{ throw new Error('No luck with ' + given.env.TOKEN) }",
    }),
    [`${DATA}/plugins/b.ts`]: plugin('buggy', { run: 'given.nothing.here' }),
    [`${DATA}/plugins/c.ts`]: plugin('guarded', { run: 'given.http.request(given.env.PRIVATE_URL)' }),
    [`${DATA}/plugins/d.ts`]: plugin('denied'),
  });
  const upstream = await startUpstream();
  onTestFinished(() => upstream.stop());
  const config = { auth: { api_keys: [keyEntry('ada')] }, policy: [{ deny: ['denied'] }] };
  const gateway = await gatewayForTest({ home, config, env: { TOKEN: 'a-secret-token', PRIVATE_URL: upstream.url } });
  const client = await gateway.connect({ token: 'ada-key' });

  expect(await client.failure('authored')).toContain('It said: "No luck with [secret]"');
  expect(await client.failure('buggy')).toMatch(/^buggy failed unexpectedly\. The server's log/);
  expect((await runCommand(['call', 'buggy'], { home })).stderr).toContain('It said: "Cannot read properties');
  expect(await client.failure('guarded')).toContain('EGRESS_ALLOW_PRIVATE');
  expect(upstream.requests).toEqual([]);
  expect(await client.failure('denied')).toContain('denied to your groups');
});

test('a plugin with its own copy of the SDK beside it still words its errors', async () => {
  const source = plugin('copy', { run: "{ throw new DevtoolsError('not_found', 'No such thing.') }" });
  const home = homeWith({ 'p.mjs': source });
  for (const part of ['package.json', 'dist/plugin/index.js', 'dist/chunks'])
    cpSync(join(ROOT, part), join(home, 'node_modules/mcp-devtools-platform', part), { recursive: true });
  expect(await runCommand(['--app', 'p.mjs', 'call', 'copy'], { home })).toMatchObject({
    code: 1,
    stderr: 'No such thing.\n',
  });
});

test('plugin new writes a plugin that answers and a test that tells, and overwrites nothing', async () => {
  const home = homeWith({});
  expect(await runCommand(['plugin', 'new', 'greeter'], { home })).toMatchObject({ code: 0 });
  expect((await runCommand(['--app', 'greeter.ts', 'call', 'greeter_greet', 'name=Ada'], { home })).stdout).toBe(
    'Hello, Ada!\n',
  );
  expect(await runCommand(['plugin', 'test'], { home })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pass 1'),
  });
  const source = readFileSync(join(home, 'greeter.ts'), 'utf8');
  expect(readFileSync(join(ROOT, 'docs/plugins.md'), 'utf8')).toContain(source);

  writeFileSync(join(home, 'greeter.ts'), source.replace('}!', '}?'));
  expect(await runCommand(['plugin', 'new', 'greeter'], { home })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exists'),
  });
  expect(await runCommand(['plugin', 'test'], { home })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('fail 1'),
  });
  expect(await runCommand(['plugin', 'new', 'a/b'], { home })).toMatchObject({ code: 1 });
  expect(existsSync(join(home, 'a'))).toBe(false);
});

test('the examples work, and the manual quotes them as they are', async () => {
  const examples = join(ROOT, 'examples/plugins');
  const api = await startUpstream(({ url }) =>
    url.searchParams.get('service') === 'shop' ? { json: [{ version: '1.4', status: 'live' }] } : undefined,
  );
  onTestFinished(() => api.stop());
  const config = { plugins: [examples], tool_config: { deploys: { url: `${api.url}/api/` } } };
  const client = await (await gatewayForTest({ config, env: { DEPLOYS_TOKEN: 'deploy-token' } })).connect();

  expect((await client.call('ping')).text).toBe('MCP: pong');
  expect(await client.json('list_deploys', { service: 'shop' })).toEqual([{ version: '1.4', status: 'live' }]);
  expect(api.requests[0]!.url.href).toBe(`${api.url}/api/deploys?service=shop&limit=5&on_behalf_of=local`);
  expect(api.requests[0]!.headers.authorization).toBe('Bearer deploy-token');
  expect(await client.failure('list_deploys', { service: 'x' })).toBe('There is no service "x".');
  expect(await runCommand(['plugin', 'test', examples])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pass 1'),
  });
  for (const file of ['deploys.ts', 'ping.test.ts'])
    expect(readFileSync(join(ROOT, 'docs/plugins.md'), 'utf8')).toContain(readFileSync(join(examples, file), 'utf8'));
});
