import { execFileSync } from 'node:child_process';
import { fsyncSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOCAL_CALLER } from '@devtools/platform/call';
import { temporaryFolder } from '@devtools/testing';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { addEntities } from '../graph/add.ts';
import { deleteEntities } from '../graph/delete.ts';
import type { Edit } from '../graph/edit.ts';
import { eraseExpired } from '../graph/erase.ts';
import { Graphs } from '../graph/graphs.ts';
import { history } from '../graph/history.ts';
import { restore } from '../graph/restore.ts';
import { searchNodes } from '../search/search-nodes.ts';
import { exportLines } from '../transfer/export.ts';
import { openPgliteStore } from './pglite-store.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, fsyncSync: vi.fn(fs.fsyncSync) };
});

const DAY_MS = 86_400_000;
const PAGE = { limit: 100, cursor: '' };
const folder = temporaryFolder();
let graphs: Graphs;

function at(name: string) {
  return { owner: 'local', name };
}

function write<Result>(namespace: string, work: (edit: Edit) => Promise<Result>) {
  return graphs.write(at(namespace), { caller: LOCAL_CALLER, signal: new AbortController().signal }, work);
}

function create(namespace: string, ...names: string[]) {
  const entities = names.map((name) => ({ name, type: 'thing', observations: [{ text: `about ${name}` }] }));
  return write(namespace, (edit) => addEntities(edit, entities));
}

async function countRows(namespace: string) {
  return graphs.read(at(namespace), async ({ db, namespace: { id } }) => {
    const filter = { where: { namespaceId: id } };
    const index = (await db.word.count(filter)) + (await db.postingBlock.count(filter));
    const facts = (await db.entity.count(filter)) + (await db.observation.count(filter));
    return { index, facts: facts + (await db.relation.count(filter)) + (await db.event.count(filter)) };
  });
}

// The fixture is a store as the first release wrote it. Never write it again: every later release must open it.
beforeAll(async () => {
  execFileSync('tar', ['-xzf', join(import.meta.dirname, 'fixtures/first-format.tar.gz'), '-C', folder]);
  graphs = new Graphs(await openPgliteStore(folder));
}, 120_000);
afterAll(async () => {
  await graphs.store.close();
  rmSync(folder, { recursive: true });
});

test('a store in the first format can be searched, and its index matches the words found today', async () => {
  const search = { ...PAGE, query: 'who runs postgers?', correctTypos: true, namesOnly: false };
  expect(await graphs.read(at('default'), (scope) => searchNodes(scope, search))).toMatchObject({
    hits: [{ entity: { name: 'auth-service' } }],
    relations: [{ from: 'Zoë', relationType: 'owns' }],
  });
  await write('default', (edit) => deleteEntities(edit, ['auth-service', 'Zoë']));
  expect((await countRows('default')).index).toBe(0);
});

test('a store of another major version is refused with the way out', async () => {
  mkdirSync(join(folder, 'other/pgdata'), { recursive: true });
  writeFileSync(join(folder, 'other/pgdata/PG_VERSION'), '17\n');
  await expect(openPgliteStore(join(folder, 'other'))).rejects.toThrow(/written by PostgreSQL 17.*Export it/);
});

test('every commit reaches the disk before it is acknowledged', async () => {
  for (let count = 0; count < 10; count++) {
    vi.mocked(fsyncSync).mockClear();
    await create('synced', `note ${count}`);
    expect(fsyncSync).toHaveBeenCalled();
  }
});

test('a commit that fails is not acknowledged', async () => {
  const writing = graphs.store.write(async (db) => {
    await db.$executeRaw`CREATE TABLE late (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)`;
    await db.$executeRaw`INSERT INTO late VALUES (1), (1)`;
  });
  await expect(writing).rejects.toThrow(/unique|duplicate/i);
});

test('a deletion can be undone for 30 days, and then is gone for good', async () => {
  onTestFinished(() => void vi.useRealTimers());
  await create('expiring', 'early', 'late');
  const { ids: [early] = [] } = await write('expiring', (edit) => deleteEntities(edit, ['early']));
  vi.setSystemTime(Date.now() + 2 * DAY_MS);
  await write('expiring', (edit) => deleteEntities(edit, ['late']));

  vi.setSystemTime(Date.now() + 29 * DAY_MS);
  await expect(write('expiring', (edit) => restore(edit, early!))).rejects.toThrow('No deletion');
  await eraseExpired(graphs.store);
  const { events } = await graphs.read(at('expiring'), (scope) => history(scope, '', PAGE));
  expect(events.map(({ entity }) => entity)).toEqual(['late', 'late', 'late']);

  vi.setSystemTime(Date.now() + 2 * DAY_MS);
  await eraseExpired(graphs.store);
  expect(await countRows('expiring')).toEqual({ index: 0, facts: 0 });
});

test('an export is one snapshot, whatever is written meanwhile', async () => {
  const names = Array.from({ length: 600 }, (_, index) => `note ${index}`);
  await create('exported', ...names);
  const chunks = [];
  for await (const chunk of exportLines(graphs, at('exported'), false)) {
    chunks.push(chunk);
    await write('exported', (edit) => deleteEntities(edit, ['note 599']));
    await create('exported', 'note 599', 'latecomer');
  }
  expect(chunks.length).toBeGreaterThan(1);
  const lines = Buffer.concat(chunks).toString().trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).observations)).toEqual(names.map((name) => [`about ${name}`]));
});

test('a disk that cannot sync ends the process', async () => {
  const exit = vi.spyOn(process, 'exit').mockImplementation(() => undefined as never);
  vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  vi.mocked(fsyncSync).mockImplementationOnce(() => {
    throw new Error('EIO');
  });
  await create('synced', 'doomed');
  expect(exit).toHaveBeenCalledWith(1);
});
