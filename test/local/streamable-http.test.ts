import { type Platform, startPlatform } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { gatewayForTest, keyEntry, logsOf, send, statelessCall, toolCall, WITH_PROBE } from '../support/gateway.ts';

describe('an open gateway on loopback', () => {
  const think = toolCall('think', { thought: 'hm' });
  let platform: Platform;
  let mcp: string;
  beforeAll(async () => {
    platform = await startPlatform({ shape: 'http', args: WITH_PROBE });
    mcp = `${platform.url}/mcp`;
  });
  afterAll(() => platform.stop());

  test('prints how to connect', () => {
    expect(platform.gateway!.stdout).toContain(`claude mcp add --transport http devtools ${mcp}`);
  });

  test.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])(
    'speaks revision %s without a session',
    async (protocolVersion) => {
      const opening = await send(mcp, {
        body: { jsonrpc: '2.0', id: 1, method: 'initialize', params: { protocolVersion } },
      });
      expect(opening.json.result.protocolVersion).toBe(protocolVersion);
      expect(opening.json.result.instructions.length).toBeLessThan(2000);
      expect(opening.headers['mcp-session-id']).toBeUndefined();

      const { json } = await send(`${platform.url}/http`, {
        body: think,
        headers: { 'mcp-protocol-version': protocolVersion },
      });
      expect(json).toEqual({ jsonrpc: '2.0', id: 1, result: { content: [{ type: 'text', text: 'hm' }] } });
    },
  );

  test.each([
    ['a foreign Origin', { origin: 'https://evil.test' }, 403],
    ['an opaque Origin', { origin: 'null' }, 403],
    ['a foreign Host', { host: 'evil.test' }, 403],
    ['a loopback Origin', { origin: 'http://localhost:3000' }, 200],
    ['a form post', { 'content-type': 'text/plain' }, 415],
    ['an Accept without JSON', { accept: 'text/html' }, 406],
    ["curl's Accept", { accept: '*/*' }, 200],
    ['an unknown revision', { 'mcp-protocol-version': '1999-01-01' }, 400],
  ])('answers %s with its status', async (_name, headers, status) => {
    expect((await send(mcp, { body: think, headers })).status).toBe(status);
  });

  test.each(['application/json', '*/*', 'application/json, text/plain, */*'])(
    'answers a client that accepts %s in JSON throughout',
    async (accept) => {
      const headers = { accept };
      for (const method of ['initialize', 'ping', 'tools/list']) {
        expect(await send(mcp, { body: { jsonrpc: '2.0', id: 1, method }, headers })).toMatchObject({
          headers: { 'content-type': 'application/json' },
          json: { id: 1, result: {} },
        });
      }
      const initialized = { jsonrpc: '2.0', method: 'notifications/initialized' };
      expect((await send(mcp, { body: initialized, headers })).status).toBe(202);
      expect((await send(mcp, { body: [think, { ...think, id: 2 }], headers })).json).toMatchObject([
        { id: 1 },
        { id: 2 },
      ]);

      const { body, headers: routing } = statelessCall('think');
      const discovery = {
        'mcp-protocol-version': routing['mcp-protocol-version'],
        'mcp-method': 'server/discover',
        accept,
      };
      expect(await send(mcp, { body: { ...body, method: 'server/discover' }, headers: discovery })).toMatchObject({
        status: 200,
        headers: { 'content-type': 'application/json' },
      });
    },
  );

  test.each([
    ['whoami', null, 'local'],
    ['whoami', '', 'local'],
    ['think', '{"thought": "hm"}', 'hm'],
  ])('calls %s with the arguments %j', async (name, input, answer) => {
    const { json } = await send(mcp, { body: { ...think, params: { name, arguments: input } } });
    expect(json.result).toEqual({ content: [{ type: 'text', text: expect.stringContaining(answer) }] });
  });

  test.each(['mcp-name', 'mcp-method'])('refuses a false %s header', async (header) => {
    const { body, headers } = statelessCall('whoami');
    expect(await send(mcp, { body, headers: { ...headers, [header]: 'think' } })).toMatchObject({
      status: 400,
      json: { error: { code: -32020 } },
    });
  });

  test('refuses what is malformed, too deep or too large', async () => {
    expect(await send(mcp, { body: '{' })).toMatchObject({ status: 400, json: { error: { code: -32700 } } });
    expect(await send(mcp, { body: '['.repeat(1e5) + ']'.repeat(1e5) })).toMatchObject({
      status: 400,
      json: { error: { code: -32600 } },
    });
    expect(await send(mcp, { body: toolCall('think', { thought: Array(200_001).fill(1) }) })).toMatchObject({
      status: 400,
      json: { error: { message: expect.stringContaining('200000 values') } },
    });
    expect(await send(mcp, { body: toolCall('think', { thought: 'x'.repeat(9e6) }) })).toMatchObject({ status: 413 });
    expect((await send(mcp)).status).toBe(405);
  });

  test('turns a disconnect into a cancellation', async () => {
    const controller = new AbortController();
    const call = send(mcp, { body: toolCall('wait', { ms: 30_000, label: 'left' }), signal: controller.signal });
    await platform.gateway!.waitForOutput(/"label":"left","msg":"Waiting"/);
    controller.abort();
    await expect(call).rejects.toThrow();
    await vi.waitFor(
      () =>
        expect(logsOf(platform, 'tools/call')).toContainEqual(
          expect.objectContaining({ tool: 'wait', outcome: 'cancelled' }),
        ),
      10_000,
    );
  });

  test('takes toolsets and the namespace from the query, and still runs an unlisted tool', async () => {
    const client = await platform.connect({ query: '?toolsets=probe&namespace=team' });
    expect((await client.tools()).map(({ name }) => name)).not.toContain('think');
    expect((await client.call('think', { thought: 'hm' })).text).toBe('hm');
    expect(await client.json('whoami')).toMatchObject({ namespace: 'team', baseUrl: platform.url });
    expect(await send(`${platform.url}/doc?toolsets=cor`)).toMatchObject({
      status: 400,
      json: { error_description: expect.stringContaining('choose from core') },
    });
  });

  test('takes toolsets and the namespace from headers, unless the query has them', async () => {
    const headers = { 'x-mcp-toolsets': 'probe', 'x-mcp-namespace': 'team' };
    const { tools } = (await send(`${platform.url}/doc`, { headers })).json;
    expect(tools).toEqual((await send(`${platform.url}/doc?toolsets=probe`)).json.tools);
    for (const [query, namespace] of [
      ['', 'team'],
      ['?namespace=mine', 'mine'],
    ]) {
      const { json } = await send(`${platform.url}/mcp${query}`, {
        headers: { ...headers, accept: 'application/json' },
        body: toolCall('whoami'),
      });
      expect(JSON.parse(json.result.content[0].text)).toMatchObject({ namespace });
    }
  });

  test('describes itself, and answers probes at any Host', async () => {
    const { json } = await send(`${platform.url}/doc`);
    expect(json).toMatchObject({
      serverInfo: { name: 'mcp-devtools' },
      capabilities: { tools: {} },
      tools: await (await platform.connect()).tools(),
    });
    for (const path of ['healthz', 'readyz']) {
      expect(await send(`${platform.url}/${path}`, { headers: { host: 'pod.test' } })).toMatchObject({
        status: 200,
        json: { status: 'ok' },
      });
    }
  });
});

test('thousands of interleaved calls with one id never cross', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `caller${index}`);
  const { url } = await gatewayForTest({ config: { auth: { api_keys: names.map((name) => keyEntry(name)) } } });
  const lanes = Array.from({ length: 100 }, async (_, lane) => {
    const name = names[lane % names.length];
    for (let turn = 0; turn < 40; turn++) {
      const input = { ms: (lane * 7 + turn * 3) % 11, label: `${lane}/${turn}` };
      const request = (lane + turn) % 2 ? statelessCall('wait', input, 7) : { body: toolCall('wait', input, 7) };
      const { json } = await send(`${url}/mcp`, { ...request, token: `${name}-key` });
      expect([json.id, JSON.parse(json.result.content[0].text)]).toEqual([
        7,
        { label: input.label, caller: `key:${name}` },
      ]);
    }
  });
  await Promise.all(lanes);
});

test('--base-url and --endpoint-path set what is advertised and accepted', async () => {
  const { url, gateway } = await gatewayForTest({
    args: ['--base-url', 'https://mcp.acme.test/', '--endpoint-path', 'agents'],
  });
  const headers = { host: 'mcp.acme.test', origin: 'https://mcp.acme.test' };

  await gateway!.waitForOutput(/serving at https:\/\/mcp.acme.test\/agents/);
  expect((await send(`${url}/agents`, { body: toolCall('whoami'), headers })).json.result.content[0].text).toContain(
    '"baseUrl":"https://mcp.acme.test"',
  );
  expect((await send(`${url}/mcp`, { body: toolCall('whoami'), headers })).status).toBe(404);
  expect((await send(`${url}/doc`, { headers: { host: 'other.acme.test' } })).status).toBe(403);
});

test('a loopback --base-url with no port takes the one listened on', async () => {
  const { url, gateway } = await gatewayForTest({ args: ['--base-url', 'http://localhost'] });
  const [, endpoint] = await gateway!.waitForOutput(/serving at (\S+)/);
  expect(endpoint).toBe(`http://localhost:${new URL(url).port}/mcp`);
});

test('SIGTERM lets calls in flight finish', async () => {
  const { url, gateway } = await gatewayForTest();
  const call = send(`${url}/mcp`, { body: toolCall('wait', { ms: 1500, label: 'drained' }) });
  await gateway!.waitForOutput(/Waiting/);
  const exit = gateway!.stop();

  expect((await call).json.result.content[0].text).toContain('drained');
  expect(await exit).toBe(0);
});
