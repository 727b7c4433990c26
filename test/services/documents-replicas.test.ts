import { Postgres } from '@devtools/platform/database';
import { type Platform, startPlatform, startPostgres, startRedis, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { PostgresStore } from '../../libs/domains/documents/src/storage/postgres-store.ts';
import { SCHEMA } from '../../libs/domains/documents/src/storage/schema.ts';
import { inline, upload } from '../support/documents/calls.ts';
import { gate, startDocling } from '../support/documents/docling.ts';
import { lines, pdf, PROSE } from '../support/documents/pdf.ts';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let redis: Awaited<ReturnType<typeof startRedis>>;
let docling: Awaited<ReturnType<typeof startDocling>>;
let replicas: Platform[];
let one: TestClient;
let other: TestClient;

beforeAll(async () => {
  [postgres, redis, docling] = await Promise.all([startPostgres(), startRedis(), startDocling()]);
  const env = {
    ...docling.env,
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    DOCUMENT_WAIT: '1s',
    DOCUMENT_CALLER_QUOTA: '2',
  };
  replicas = await Promise.all([0, 1].map(() => startPlatform({ shape: 'services', domains: ['documents'], env })));
  [one, other] = await Promise.all(replicas.map((replica) => replica.connect()));
});
afterAll(async () => {
  await Promise.all(replicas.map((replica) => replica.stop()));
  await Promise.all([postgres.stop(), redis.stop(), docling.upstream.stop()]);
});

async function heldAtDocling(name: string) {
  const held = gate();
  Object.assign(docling, { scripts: [{ until: held.opened }], submitted: [] });
  const input = { source: await upload(one, 'a.pdf', pdf([lines(72, 100, [name, ...PROSE])])), engine: 'docling' };
  expect(await one.json('process_document', input)).toMatchObject({ status: 'running' });
  await vi.waitFor(() => expect(docling.submitted).toHaveLength(1), 20_000);
  return { ...held, input };
}

function finished(client: TestClient, input: { source: string }) {
  return vi.waitFor(() => inline(client, input.source, input), 30_000);
}

test("an address from one gateway is filled at the other, and either replica has the other's result", async () => {
  const { source, url } = await one.json('create_upload', { file_name: 'a.csv' });
  expect(
    (await fetch(url.replace(replicas[0]!.url, replicas[1]!.url), { method: 'PUT', body: 'a,b\n1,2' })).status,
  ).toBe(201);

  await finished(one, { source });
  expect((await inline(other, source)).processing_info.cache_hit).toBe(true);
});

test('a repeat on the other replica joins the work, and sees its progress', async () => {
  const { open, input } = await heldAtDocling('Joined');
  await vi.waitFor(
    async () =>
      expect(await other.json('process_document', input)).toMatchObject({ progress: 'Docling is converting' }),
    20_000,
  );
  open();

  expect((await finished(other, input)).text).toBe('# From Docling');
  expect(docling.submitted).toHaveLength(1);
});

test('results make way for uploads, and what has expired is swept away whole', async () => {
  await finished(one, { source: await upload(one, 'a.txt', 'word '.repeat(160_000)) });
  await upload(other, 'b.txt', 'more '.repeat(160_000));
  await expect(upload(one, 'c.txt', 'last '.repeat(160_000))).rejects.toThrow('Your quota of 2 MB');

  const [database, store] = [new Postgres(postgres.url, SCHEMA), new PostgresStore(postgres.url)];
  await database.query('UPDATE document_blobs SET expires_at = now()');
  await store.sweep();
  expect(await database.query('SELECT 1 FROM document_chunks UNION ALL SELECT 1 FROM document_blobs')).toEqual([]);
  await Promise.all([database.close(), store.close()]);
});

test('the other replica takes over from one that dies, and goes on without Redis', async () => {
  const { input } = await heldAtDocling('Orphaned');
  await replicas[0]!.services.get('documents')!.stop('SIGKILL');
  expect((await finished(other, input)).text).toBe('# From Docling');

  await redis.stop();
  expect((await finished(other, { source: await upload(other, 'a.csv', 'c,d\n3,4') })).text).toContain('| 3 | 4 |');
});
