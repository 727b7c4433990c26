import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { Platform, runCommand, temporaryFolder } from '@devtools/testing';
import { afterAll, expect, test, vi } from 'vitest';
import { socketsOf } from '../../libs/domains/memory/src/local/folder.ts';
import { entity, memoryOf, toJsonLines, writeDuring } from '../support/memory.ts';

const home = temporaryFolder();
// Too deep for a socket's path.
const base = join(home, 'a folder'.repeat(14));
const folder = join(base, 'memory-db');
const env = { MEMORY_FILE_PATH: join(base, 'notes.jsonl') };
const OLD_FILES = {
  'notes.jsonl': `${toJsonLines([{ type: 'entity', ...entity('from server-memory', 'kept') }])}{"type":"ent`,
  'work/memory.json': toJsonLines([{ type: 'entity', ...entity('from mcp-devtools', 'kept') }]),
};
const platform = new Platform({ shape: 'stdio', home, env });

async function ownerPid(): Promise<number> {
  const socket = connect(socketsOf(folder).presence);
  const [greeting] = await once(socket, 'data');
  socket.destroy();
  return JSON.parse(greeting).pid;
}

async function endOf(pid: number) {
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), { timeout: 30_000, interval: 100 });
}

afterAll(async () => {
  await platform.stop();
  for (const path of [dirname(socketsOf(folder).rpc), home]) rmSync(path, { recursive: true, force: true });
});

test('old files are imported once and left untouched, and bad lines are reported', async () => {
  mkdirSync(join(base, 'work'), { recursive: true });
  for (const [name, text] of Object.entries(OLD_FILES)) writeFileSync(join(base, name), text);
  const client = await platform.connect();
  expect(await memoryOf(client).find('kept')).toEqual(['from server-memory']);
  expect(await memoryOf(client, 'work').find('kept')).toEqual(['from mcp-devtools']);
  expect(client.stderr).toContain('line 2: not a whole JSON object');

  expect((await runCommand(['memory', 'purge', '--namespace', 'work'], { home, env })).stdout).toContain('Erased work');
  expect((await runCommand(['memory', 'list'], { home, env })).stdout).toBe(
    'default\t1 entity, 1 observation, 0 relations\n',
  );
  for (const [name, text] of Object.entries(OLD_FILES)) expect(readFileSync(join(base, name), 'utf8')).toBe(text);
});

test('three gateways lose nothing, and fail no call, when the owner is killed in mid-write', async () => {
  const writers = await Promise.all([1, 2, 3].map(async () => memoryOf(await platform.connect(), 'busy')));
  const { acknowledged, failures } = await writeDuring(writers, async (moreWrites) => {
    for (let round = 0; round < 2; round++) {
      await moreWrites();
      process.kill(await ownerPid(), 'SIGKILL');
    }
    await moreWrites();
  });
  const { entities } = await writers[0]!.all();
  expect(failures).toEqual([]);
  expect([...entities.keys()].sort()).toEqual([...acknowledged, 'shared'].sort());
  expect(entities.get('shared')?.sort()).toEqual(acknowledged.sort());
});

test('its files are for the user alone', () => {
  const paths = [
    folder,
    dirname(socketsOf(folder).rpc),
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))),
  ];
  const exposed = paths.filter((path) => ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0);
  expect(exposed.slice(0, 5)).toEqual([]);
});

test('the settings of one window do not reach another', async () => {
  const search = ['call', 'memory', 'operation=search_nodes', 'query=kpet'];
  expect((await runCommand(search, { home, env: { ...env, MEMORY_ENABLE_FUZZY_SEARCH: 'false' } })).stdout).toContain(
    'Nothing',
  );
  expect((await runCommand(search, { home, env })).stdout).toContain('from server-memory');
});

test('a service needs a database, and never opens a folder that has an owner', async () => {
  const [bare, second] = [platform.run('memory', []), platform.run('memory', ['--embedded'])];
  expect(await Promise.all([bare.exited, second.exited])).toEqual([1, 1]);
  expect(bare.stderr).toContain('DATABASE_URL');
  expect(second.stderr).toContain('Another process is using the memory');
});

test('an owner leaves when asked, and a gateway asks that of an older one', async () => {
  const pid = await ownerPid();
  const { presence } = socketsOf(folder);
  connect(presence)
    .on('error', () => {})
    .resume()
    .write('retire\n');
  await endOf(pid);

  const heard: string[] = [];
  rmSync(presence, { force: true });
  const older = createServer((socket) => {
    socket.write(`${JSON.stringify({ pid: process.pid, version: '0.0.9', folder })}\n`);
    socket.on('data', (message) => {
      heard.push(String(message));
      older.close();
      socket.end();
    });
  }).listen(presence);
  expect(await memoryOf(await platform.connect()).find('kept')).toEqual(['from server-memory']);
  expect(heard).toEqual(['retire\n']);
});

test('the owner exits soon after the last gateway', async () => {
  const pid = await ownerPid();
  await platform.stop();
  await endOf(pid);
  expect(readFileSync(join(folder, 'owner.log'), 'utf8')).toBe('');
});
