import { startPlatform, startUpstream } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';

test('a restarted replica pages the copy in Redis, and a document is refused by type while that service is off', async () => {
  const site = await startUpstream(({ url }, response) => {
    if (url.pathname === '/page') return { headers: { 'cache-control': 'no-cache' }, body: 'first second' };
    // Never ends, so an answer shows that the download stopped.
    response.writeHead(200, { 'content-type': 'text/html' }).write('%PDF-1.7\n'.padEnd(5000));
    return 'handled';
  });
  const platform = await startPlatform({
    shape: 'services',
    domains: ['fetch'],
    env: { EGRESS_ALLOW_PRIVATE: '127.0.0.1' },
  });
  onTestFinished(async () => {
    await Promise.all([platform.stop(), site.stop()]);
  });
  const client = await platform.connect();
  const url = `${site.url}/page`;

  expect((await client.call('fetch_url', { url, max_length: 7 })).text).toBe('first ');
  await platform.services.get('fetch')!.stop();
  await platform.startService('fetch');
  await expect
    .poll(async () => (await client.call('fetch_url', { url, start_index: 6 })).text, { timeout: 20_000 })
    .toBe('second');
  expect(site.requests).toHaveLength(1);

  expect(await client.failure('fetch_url', { url: `${site.url}/report` })).toMatch(
    /application\/pdf.*DEVTOOLS_DOCUMENTS_ADDR/,
  );
});
