import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { gatewayForTest } from '../support/gateway.ts';
import { npmUpstreamForTest } from '../support/npm-upstream.ts';

test(
  'a call outlasts the retiring of its connection and the renewal of its channel',
  { timeout: 120_000 },
  async () => {
    const site = await npmUpstreamForTest();
    site.handle = async ({ url }) => {
      if (url.pathname === '/slow') await sleep(35_000);
      return { body: url.pathname, headers: { 'content-type': 'text/plain' } };
    };
    const env = { EGRESS_ALLOW_PRIVATE: '127.0.0.1', FETCH_TIMEOUT: '50s' };
    const client = await (await gatewayForTest({ shape: 'services', domains: ['fetch'], env })).connect();

    const slow = client.call('fetch_url', { url: `${site.url}/slow` });
    await sleep(32_000);
    expect((await client.call('fetch_url', { url: `${site.url}/quick` })).text).toBe('/quick');
    expect((await slow).text).toBe('/slow');
  },
);
