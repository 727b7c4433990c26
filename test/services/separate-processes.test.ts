import { once } from 'node:events';
import { builtApp, freePort, isolatedEnv, RunningProcess } from '@devtools/testing';
import { expect, test, vi } from 'vitest';
import { gatewayForTest, send } from '../support/gateway.ts';
import { lookUp, npmUpstreamForTest } from '../support/npm-upstream.ts';

async function start(env = {}) {
  const registry = await npmUpstreamForTest();
  const platform = await gatewayForTest({
    shape: 'services',
    domains: ['registry'],
    env: { NPM_CONFIG_REGISTRY: registry.url, ...env },
  });
  return { registry, platform, client: await platform.connect() };
}

test('metrics are served on an IPv6 address', async () => {
  const port = await freePort();
  await gatewayForTest({ args: ['--host', '::1'], env: { METRICS_PORT: String(port) } });
  expect(await (await fetch(`http://[::1]:${port}/metrics`)).text()).toContain('process_memory_usage');
});

test('with the service killed, the rest answers, its tool fails clearly, and it recovers by itself', async () => {
  const { platform, client } = await start();
  const tools = await client.tools();
  await client.json(...lookUp('before'));
  await platform.services.get('registry')!.stop('SIGKILL');

  expect(await client.failure(...lookUp('during'))).toBe('The registry service is unavailable. Try again shortly.');
  expect(await (await platform.connect()).tools()).toEqual(tools);
  expect((await client.call('think', { thought: 'still here' })).text).toBe('still here');
  expect((await send(`${platform.url}/readyz`)).status).toBe(200);
  expect((await send(`${platform.url}/status`)).json).toContainEqual({
    name: 'registry',
    ok: false,
    remedy: expect.stringContaining('unavailable'),
  });

  await platform.startService('registry');
  await vi.waitFor(
    async () => expect(await client.json(...lookUp('after'))).toMatchObject([{ latestVersion: '2.0.0' }]),
    15_000,
  );
});

test('a service with no address is off: its tools are not listed, and say so when called', async () => {
  const { client } = await start();
  expect((await client.tools()).map(({ name }) => name)).not.toContain('memory');
  expect(await client.failure('memory', { operation: 'read_graph' })).toContain('DEVTOOLS_MEMORY_ADDR');
});

test("a client's leaving reaches the upstream request", async () => {
  const { registry, client } = await start();
  const controller = new AbortController();
  const closed = new Promise((resolve) => {
    registry.handle = (_request, response) => {
      resolve(once(response, 'close').then(() => 'closed'));
      controller.abort();
      return 'handled';
    };
  });
  await expect(client.call(...lookUp('slow'), { signal: controller.signal })).rejects.toThrow();
  expect(await closed).toBe('closed');
  expect(registry.requests).toHaveLength(1);
});

test('a new replica answers from the cache in Redis, and without Redis goes on uncached', async () => {
  const { registry, platform, client } = await start();
  await client.json(...lookUp('shared'));
  await platform.services.get('registry')!.stop();
  await platform.startService('registry');
  await vi.waitFor(() => client.json(...lookUp('shared')), 15_000);
  expect(registry.requests).toHaveLength(1);

  await platform.redis!.stop();
  expect(await client.json(...lookUp('other'))).toMatchObject([{ latestVersion: '2.0.0' }]);
  expect(await client.failure('stored', { use: 'get', key: 'any' })).toContain('Redis');
});

test('gRPC never goes through the proxy', async () => {
  const proxy = await npmUpstreamForTest();
  const { client } = await start({ https_proxy: proxy.url, http_proxy: proxy.url });
  expect(await client.json(...lookUp('web'))).toMatchObject([{ latestVersion: '2.0.0' }]);
  expect(proxy.requests.map(({ url }) => url.pathname)).toEqual(['/web']);
});

test('a service will not listen beyond loopback without the internal token', async () => {
  const service = new RunningProcess(process.execPath, [builtApp('registry')], {
    env: isolatedEnv('/nonexistent', { GRPC_ADDR: '0.0.0.0:50051' }),
  });
  expect([await service.exited, service.stderr]).toEqual([
    1,
    expect.stringMatching(/^mcp-devtools: DEVTOOLS_INTERNAL_TOKEN.*\n$/),
  ]);
});
