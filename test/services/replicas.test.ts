import { startRedis } from '@devtools/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gatewayForTest, keyEntry } from '../support/gateway.ts';
import { connectLasting } from '../support/lasting-clients.ts';
import { relayForTest } from '../support/relay.ts';

async function twoGateways(perMinute: number) {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const relay = await relayForTest(redis.url);
  const env = { REDIS_URL: `redis://127.0.0.1:${relay.port}` };
  const config = { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] }, rate_limit: { per_minute: perMinute } };
  const gateways = await Promise.all([0, 1].map(() => gatewayForTest({ config, env })));
  return { redis, relay, gateways };
}

test('two gateways share one rate limit, and with Redis stopped each counts alone', async () => {
  const { redis, gateways } = await twoGateways(4);
  async function servedOfTen(token: string) {
    const clients = await Promise.all(gateways.map((gateway) => gateway.connect({ token })));
    let served = 0;
    for (let call = 0; call < 10; call++) if (!(await clients[call % 2]!.call('whoami')).isError) served++;
    return served;
  }

  expect(await servedOfTen('ada-key')).toBe(4);
  await redis.stop();
  expect(await servedOfTen('ben-key')).toBe(8);
});

test('an SSE stream on one gateway takes messages posted to the other, also after Redis has gone silent or restarted', async () => {
  const { redis, relay, gateways } = await twoGateways(0);
  const [streaming, other] = gateways.map(({ url }) => url);
  function balance(url, init) {
    return fetch(init?.method === 'POST' ? String(url).replace(streaming!, other!) : url, init);
  }
  const { client } = await connectLasting('sse', streaming!, 'ada-key', balance);
  expect(await client.json('whoami')).toMatchObject({ id: 'key:ada' });

  relay.silence();
  await vi.waitFor(() => client.json('whoami', {}, { timeout: 1000 }), { timeout: 20_000, interval: 500 });

  await redis.stop();
  await expect(client.call('whoami')).rejects.toThrow('Redis is down');
  await redis.start();
  await vi.waitFor(async () => expect(await client.json('whoami')).toMatchObject({ id: 'key:ada' }), 15_000);
});

test('a gateway whose Redis goes silent keeps serving, and connects anew', async () => {
  const { relay, gateways } = await twoGateways(600);
  const gateway = gateways[0]!;
  const client = await gateway.connect({ token: 'ada-key' });
  await client.json('whoami');

  relay.silence();
  expect(await client.json('whoami')).toMatchObject({ id: 'key:ada' });
  await gateway.gateway!.waitForOutput(/Redis is unreachable/, 10_000);
  await vi.waitFor(() => client.json('stored', { use: 'set', key: 'back' }), 10_000);
});
