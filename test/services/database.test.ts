import { type Migration, Postgres } from '@devtools/platform/database';
import { startPostgres, type TestPostgres } from '@devtools/testing';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';

const notes = { name: 'notes', sql: 'CREATE TABLE notes (text text)' };
const dates = { name: 'dates', sql: 'ALTER TABLE notes ADD written date' };

let server: TestPostgres;
let url: string;

beforeAll(async () => void (server = await startPostgres()));
beforeEach(async () => void (url = await server.createDatabase()));
afterAll(() => server.stop());

function open(migrations: Migration[], domain = 'notes') {
  const postgres = new Postgres(url, { domain, migrations });
  onTestFinished(() => postgres.close());
  return postgres;
}

test('replicas and domains that start together apply each step once', async () => {
  const other = open([{ name: 'files', sql: 'CREATE TABLE files (id int)' }], 'files');
  await Promise.all([other, ...[1, 2, 3, 4].map(() => open([notes, dates]))].map((postgres) => postgres.prepare()));
  expect(await other.query('SELECT domain, version FROM schema_migrations ORDER BY 1, 2')).toEqual([
    { domain: 'files', version: 1 },
    { domain: 'notes', version: 1 },
    { domain: 'notes', version: 2 },
  ]);
});

test('a step that fails leaves nothing behind', async () => {
  await expect(open([notes, { name: 'bad', sql: 'SELECT nonsense' }]).prepare()).rejects.toThrow('nonsense');
  expect(await open([notes]).query('SELECT * FROM notes')).toEqual([]);
});

test('a newer or edited schema is refused, unless its steps are backward compatible', async () => {
  await open([notes, { ...dates, backwardCompatible: true }]).prepare();
  await open([notes]).prepare();
  await expect(open([{ ...notes, sql: 'CREATE TABLE notes (id int)' }]).prepare()).rejects.toThrow('differs');

  await open([notes, dates, { name: 'rename', sql: 'ALTER TABLE notes RENAME text TO body' }]).prepare();
  await expect(open([notes, dates]).prepare()).rejects.toThrow('"rename" comes from a newer release');
});

test('a transaction that swallowed an error does not pass for committed', async () => {
  const writing = open([notes]).transaction(async (client) => {
    await client.query(`INSERT INTO notes VALUES ('lost')`);
    await client.query('SELECT nonsense').catch(() => {});
  });
  await expect(writing).rejects.toThrow('rolled back');
});

test('an outage is named, and ends by itself', async () => {
  const postgres = open([notes]);
  await server.crash();
  await postgres.prepare();
  await expect(postgres.query('SELECT * FROM notes')).rejects.toMatchObject({ code: 'unavailable' });
  await server.restart();
  expect(await postgres.query('SELECT * FROM notes')).toEqual([]);
});
