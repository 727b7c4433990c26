import { exec } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { promisify } from 'node:util';
import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { inline, upload, writeIn } from '../support/documents/calls.ts';
import { gatewayForTest, keyEntry } from '../support/gateway.ts';

const CSV = 'a,b\n1,2';
let platform: Platform;
let ada: TestClient;
let ben: TestClient;

beforeAll(async () => {
  const config = { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] } };
  platform = await startPlatform({
    shape: 'http',
    config,
    env: { DOCUMENT_CALLER_QUOTA: '1', DOCLING_MAX_FILE_SIZE: '0.75' },
  });
  [ada, ben] = await Promise.all([platform.connect({ token: 'ada-key' }), platform.connect({ token: 'ben-key' })]);
});
afterAll(() => platform.stop());

function put(url: string, body: string | Uint8Array) {
  return fetch(url, { method: 'PUT', body });
}

test("the curl command works as given, whatever the file's name", async () => {
  const path = writeIn(platform.home, "it's $HOME [1].csv", CSV);
  const { source, curl, expires_at } = await ada.json('create_upload', { file_name: path });
  await promisify(exec)(curl, { env: { PATH: process.env.PATH } });

  expect((await inline(ada, source)).text).toContain('| 1 | 2 |');
  expect(Date.parse(expires_at)).toBeGreaterThan(Date.now());
});

test('an upload and its cached result belong to its caller', async () => {
  const source = await upload(ada, 'a.csv', `${CSV}\n3,4`);
  await inline(ada, source);

  expect(await ben.failure('process_document', { source })).toContain('no such upload');
  expect((await inline(ben, await upload(ben, 'a.csv', `${CSV}\n3,4`))).processing_info.cache_hit).toBe(false);
  expect((await inline(ada, await upload(ada, 'b.csv', `${CSV}\n3,4`))).processing_info.cache_hit).toBe(true);
});

test('an address takes one whole file, and only as it was signed', async () => {
  const { source, url } = await ada.json('create_upload', { file_name: 'a.csv' });
  const interrupted = request(url, { method: 'PUT', headers: { 'content-length': 1000 } }).on('error', () => {});
  await new Promise((sent) => interrupted.write('a,b\n', sent));

  expect(await ada.failure('process_document', { source })).toContain('PUT the file to its address first');
  interrupted.destroy();
  expect((await put(url.replace('/uploads/W', '/uploads/X'), CSV)).status).toBe(403);
  expect((await put(url, CSV)).status).toBe(201);
  expect((await put(url, 'other')).status).toBe(409);
  expect((await inline(ada, source)).text).toContain('| 1 | 2 |');
});

test('a file that is too large is refused before its body is sent', async () => {
  const { url } = await ada.json('create_upload', { file_name: 'a.pdf' });
  const sending = request(url, { method: 'PUT', headers: { 'content-length': 2 ** 30 } }).on('error', () => {});
  sending.flushHeaders();
  const [response] = await once(sending, 'response');
  sending.destroy();

  expect(response.statusCode).toBe(413);
});

test('cached results make way for uploads, and uploads fill a quota for their caller alone', async () => {
  const first = await upload(ben, 'a.txt', 'word '.repeat(80_000));
  await inline(ben, first);
  await upload(ben, 'b.txt', 'more '.repeat(80_000));

  await expect(upload(ben, 'c.txt', 'last '.repeat(80_000))).rejects.toThrow(/413.*Your quota of 1 MB/);
  expect((await inline(ben, first)).text).toContain('word word');
  expect(await upload(ada, 'c.txt', 'last '.repeat(80_000))).toMatch(/^upload:/);
});

test('addresses and files expire', async () => {
  const client = await (await gatewayForTest({ env: { DOCUMENT_UPLOAD_TTL: '2s' } })).connect();
  const { url } = await client.json('create_upload', { file_name: 'late.csv' });
  const source = await upload(client, 'a.csv', CSV);

  await vi.waitFor(async () => expect(await client.failure('process_document', { source })).toContain('has expired'), {
    timeout: 10_000,
    interval: 500,
  });
  expect(await (await put(url, CSV)).text()).toContain('address has expired');
});
