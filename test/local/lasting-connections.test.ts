import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { gatewayForTest, keyEntry, logsOf, send, toolCall } from '../support/gateway.ts';
import { connectLasting } from '../support/lasting-clients.ts';

const config = { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] }, policy: [{ deny: ['notes:write'] }] };

describe.each(['sse', 'ws'] as const)('%s', (kind) => {
  test('serves the signed-in caller, with progress and policy', async () => {
    const platform = await gatewayForTest({ config });
    await expect(connectLasting(kind, platform.url)).rejects.toThrow('401');
    const { client } = await connectLasting(kind, platform.url, 'ada-key');
    const onprogress = vi.fn();

    expect(await client.json('wait', { ms: 50 }, { onprogress })).toEqual({ caller: 'key:ada' });
    expect(onprogress).toHaveBeenCalledOnce();
    expect(await client.failure('notes', { action: 'write' })).toContain('denied');
    await vi.waitFor(() => expect(logsOf(platform, 'tools/call')[0]).toMatchObject({ transport: kind }), 10_000);
  });

  test('ends when idle, but not while a call runs', async () => {
    const { url } = await gatewayForTest({ args: ['--session-timeout', '1s'] });
    const { client, ended } = await connectLasting(kind, url);
    expect(await client.json('wait', { ms: 1500 })).toEqual({ caller: 'local' });
    expect(await ended).toBe(true);
  });

  test('on SIGTERM finishes the calls in flight, and starts no more', async () => {
    const { url, gateway } = await gatewayForTest();
    const { client } = await connectLasting(kind, url);
    const running = client.json('wait', { ms: 3000 });
    await gateway!.waitForOutput(/Waiting/);
    const exit = gateway!.stop();

    await vi.waitFor(() => expect(client.call('whoami')).rejects.toThrow(/shutting down|fetch failed/), 2500);
    expect([await running, await exit]).toEqual([{ caller: 'local' }, 0]);
  });

  test('ends when its key expires', async () => {
    const platform = await gatewayForTest({ config });
    platform.writeConfig({
      auth: { api_keys: [keyEntry('brief', { expires: new Date(Date.now() + 5000).toISOString() })] },
    });
    await platform.gateway!.waitForOutput(/Reloaded/);
    expect(await (await connectLasting(kind, platform.url, 'brief-key')).ended).toBe(true);
  });

  test('serves nothing more once its key is withdrawn', async () => {
    const platform = await gatewayForTest({ config });
    const { client } = await connectLasting(kind, platform.url, 'ada-key');
    platform.writeConfig({ auth: { api_keys: [keyEntry('ben')] } });
    await platform.gateway!.waitForOutput(/Reloaded/);
    await expect(client.call('whoami')).rejects.toThrow(/401|closed/);
  });
});

test("nobody can post to another caller's SSE stream", async () => {
  const { url } = await gatewayForTest({ config });
  const stream = (await fetch(`${url}/sse`, { headers: { authorization: 'Bearer ada-key' } })).body!.getReader();
  const [path] = /\/messages\S+/.exec(Buffer.from((await stream.read()).value).toString())!;

  expect((await send(url + path, { body: toolCall('whoami'), token: 'ben-key' })).status).toBe(404);
  expect((await send(url + path, { body: toolCall('whoami'), token: 'ada-key' })).status).toBe(202);
  await stream.cancel();
});

test('a WebSocket needs no handshake or subprotocol, may bring its token as one, and is refused to other sites', async () => {
  const { url } = await gatewayForTest({ config, args: ['run', '--mode', 'service'] });
  const plain = new WebSocket(`${url}/ws`, { headers: { authorization: 'Bearer ada-key' } });
  const fromBrowser = new WebSocket(`${url}/ws`, ['mcp', 'bearer.ada-key']);
  await Promise.all([once(plain, 'open'), once(fromBrowser, 'open')]);
  for (const socket of [plain, fromBrowser]) {
    socket.send(JSON.stringify({ ...toolCall('whoami'), method: 'tools.call' }));
    expect(String(await once(socket, 'message'))).toContain('key:ada');
    socket.close();
  }
  await expect(
    once(new WebSocket(`${url}/ws`, ['mcp', 'bearer.ada-key'], { origin: 'https://evil.test' }), 'open'),
  ).rejects.toThrow('403');
});

test('a batch of more than 100 messages is refused whole', async () => {
  const { url } = await gatewayForTest();
  const socket = new WebSocket(`${url}/ws`);
  await once(socket, 'open');
  socket.send(JSON.stringify(Array.from({ length: 101 }, (_, id) => ({ jsonrpc: '2.0', id, method: 'ping' }))));
  expect(String(await once(socket, 'message'))).toContain('A batch may hold 100 messages');
  socket.close();
});
