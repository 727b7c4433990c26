import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  connectOverHttp,
  connectOverStdio,
  isolatedEnv,
  ROOT,
  startProcess,
  temporaryFolder,
  type TestClient,
} from '@devtools/testing';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WITH_PROBE } from '../support/gateway.ts';
import { lookUp, npmUpstreamForTest } from '../support/npm-upstream.ts';

const INSTALL_MS = 600_000;
let folder: string;
let repository: string;

/** Without the variables that `npm run` passes down, as in a user's shell. */
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NX_|NODE_ENV$|VITEST)/.test(name)),
);

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env: shellEnv, maxBuffer: 2 ** 26 })).stdout;
}

beforeAll(async () => {
  folder = temporaryFolder();
  repository = join(folder, 'repository');
  // The working tree and not HEAD, so that a change can be tested before it is committed.
  const files = (await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(repository, file));
  await run(repository, 'git', 'init', '--quiet');
  await run(repository, 'git', 'add', '.');
  await run(
    repository,
    'git',
    '-c',
    'user.name=tests',
    '-c',
    'user.email=tests@example.test',
    'commit',
    '--quiet',
    '--message',
    'Copy',
  );
});
afterAll(() => rmSync(folder, { recursive: true, force: true }), INSTALL_MS);

/** The main job, and one call for each kind of thing that is installed beside the bundle. */
async function expectWorking(client: TestClient) {
  expect(await client.json(...lookUp('web'))).toMatchObject([{ name: 'web', latestVersion: '2.0.0' }]);
  expect(await client.json('whoami')).toMatchObject({ id: 'local' });
  await client.json('memory', {
    operation: 'create_entities',
    data: { entities: [{ name: 'kept', entityType: 'note', observations: ['a fact'] }] },
  });
  expect((await client.call('memory', { operation: 'search_nodes', data: { query: 'fact' } })).text).toContain('kept');
  await client.close();
}

async function expectInstallable(source: string) {
  const prefix = temporaryFolder();
  onTestFinished(() => rmSync(prefix, { recursive: true, force: true, maxRetries: 10 }));
  await run(prefix, 'npm', 'install', '--global', '--prefix', prefix, source);
  const env = isolatedEnv(prefix, { NPM_CONFIG_REGISTRY: (await npmUpstreamForTest()).url });
  await expectWorking(
    await connectOverStdio({ command: join(prefix, 'bin/mcp-devtools'), args: WITH_PROBE, env, cwd: prefix }),
  );
}

test('npm start alone serves in a fresh clone', { timeout: INSTALL_MS }, async () => {
  await run(folder, 'git', 'clone', '--quiet', repository, 'clone');
  // npm needs its own registry to install, so here the call names the one on loopback.
  const settings = isolatedEnv(folder, {
    NPM_CONFIG_REGISTRY: (await npmUpstreamForTest()).url,
    DEVTOOLS_DATA_DIR: join(folder, 'data'),
  });
  const { PATH: _path, HOME: _home, NPM_CONFIG_REGISTRY: registry, ...upstreams } = settings;
  const args = ['start', '--', '--port', '0', ...WITH_PROBE];
  const start = await startProcess('npm', args, {
    cwd: join(folder, 'clone'),
    env: { ...shellEnv, ...upstreams, EGRESS_ALLOW_PRIVATE: '127.0.0.1' },
    ready: /serving at/,
    patienceMs: INSTALL_MS,
  });
  onTestFinished(async () => {
    await start.stop();
  });

  const client = await connectOverHttp((await start.waitForOutput(/serving at (\S+)/))[1]!);
  expect(await client.json('search_packages', { ecosystem: 'npm', query: 'web', registry })).toMatchObject([
    { latestVersion: '2.0.0' },
  ]);
  await client.close();
});

test('the packed tarball installs and works outside the checkout', { timeout: INSTALL_MS }, async () => {
  const packer = existsSync(join(folder, 'clone')) ? join(folder, 'clone') : repository;
  await run(packer, 'npm', 'pack', '--pack-destination', folder);
  await expectInstallable(
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz'))!,
    ),
  );
});

test('the installed package runs, tests and types a plugin', { timeout: INSTALL_MS }, async () => {
  const [project, empty] = [join(folder, 'project'), join(folder, 'empty')];
  for (const path of [project, empty]) mkdirSync(path);
  await run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', project);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await run(project, 'npm', 'install', '--ignore-scripts', `./${tarball}`);
  async function devtools(cwd: string, ...args: string[]) {
    const bin = join(project, 'node_modules/.bin/mcp-devtools');
    return (await promisify(execFile)(bin, args, { cwd, env: isolatedEnv(empty) })).stdout;
  }

  await devtools(empty, 'plugin', 'new', 'team');
  expect(await devtools(empty, '--app', 'team.ts', 'call', 'team_greet', 'name=Ada')).toBe('Hello, Ada!\n');
  expect(await devtools(empty, 'plugin', 'test')).toContain('pass 1');
  await devtools(empty, 'call', 'initiate_session', 'question=Unpack backup.tar.gz');
  expect(await devtools(empty, 'call', 'generate_command', 'session_id=session_1')).toContain('tar -xf backup.tar.gz');

  await devtools(project, 'plugin', 'new', 'team');
  cpSync(join(ROOT, 'examples/plugins'), project, { recursive: true });
  const tsc = [join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--outDir', 'out'] as const;
  await run(project, ...tsc, ...readdirSync(project).filter((name) => name.endsWith('.ts')));
  expect(await run(project, process.execPath, 'out/team.test.js')).toContain('pass 1');

  const source = readFileSync(join(project, 'team.ts'), 'utf8');
  writeFileSync(join(project, 'wrong.ts'), source.replace('config.greeting', 'config.greting'));
  await expect(run(project, ...tsc, 'wrong.ts')).rejects.toMatchObject({
    stdout: expect.stringContaining("'greting'"),
  });
});

test('a git URL installs and works outside the checkout', { timeout: INSTALL_MS }, async () => {
  await expectInstallable(`git+file://${repository}`);
});
