import { type Platform, startPlatform } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import {
  gatewayForTest,
  keyEntry,
  logsOf,
  send,
  statelessCall,
  toolCall,
  WITH_CONFORMANCE,
  WITH_PROBE,
} from '../support/gateway.ts';

describe('a gateway with a shared token, keys and a policy', () => {
  const config = {
    auth: {
      admin_groups: ['platform'],
      api_keys: [
        keyEntry('ci', { groups: ['platform'] }),
        keyEntry('temp', { groups: ['contractors'] }),
        keyEntry('laptop', { owner: 'oidc:https://idp.test#42' }),
        keyEntry('old', { expires: '2020-01-01' }),
      ],
    },
    policy: [{ groups: ['contractors'], deny: ['think', 'notes:delete_*', 'test_simple_prompt', 'test*static-text'] }],
  };
  let platform: Platform;
  beforeAll(async () => {
    platform = await startPlatform({
      shape: 'http',
      config,
      args: [...WITH_PROBE, ...WITH_CONFORMANCE, '--auth-token', 'shared-token'],
    });
  });
  afterAll(() => platform.stop());

  test.each([
    ['shared-token', { id: 'local', admin: true }],
    ['ci-key', { id: 'key:ci', name: 'ci', groups: ['platform'], admin: true }],
    ['temp-key', { id: 'key:temp', groups: ['contractors'], admin: false }],
    ['laptop-key', { id: 'oidc:https://idp.test#42', admin: false }],
  ])('takes %s for its caller', async (token, caller) => {
    expect(await (await platform.connect({ token })).json('whoami')).toMatchObject(caller);
  });

  test.each(['/mcp', '/http', '/sse', '/doc', '/status', '/mcp?access_token=ci-key'])(
    'closes %s to those without a good token',
    async (path) => {
      expect(await send(platform.url + path)).toMatchObject({
        status: 401,
        headers: { 'www-authenticate': 'Bearer realm="mcp-devtools"' },
      });
      for (const token of ['wrong', 'old-key', config.auth.api_keys[0]!.sha256]) {
        const { status, headers } = await send(platform.url + path, { token });
        expect([status, headers['www-authenticate']]).toEqual([401, expect.stringContaining('error="invalid_token"')]);
      }
    },
  );

  test('applies the policy to listing and calling alike', async () => {
    const client = await platform.connect({ token: 'temp-key' });
    const tools = await client.tools();

    expect(tools.map(({ name }) => name)).not.toContain('think');
    expect(client.sdk.getInstructions()).not.toContain('think');
    expect(JSON.stringify(tools.find(({ name }) => name === 'notes'))).not.toContain('delete_all');
    expect((await send(`${platform.url}/doc`, { token: 'temp-key' })).json.tools).toEqual(tools);
    expect(await client.failure('think', { thought: 'hm' })).toBe('think is denied to your groups by policy.');
    expect(await client.failure('notes', { action: 'DELETE_ALL' })).toContain('notes:delete_all is denied');
    expect((await client.call('notes', { action: 'read' })).text).toBe('read');
  });

  test('applies it to resources and prompts too', async () => {
    const { sdk } = await platform.connect({ token: 'temp-key' });
    expect(JSON.stringify([await sdk.listResources(), await sdk.listPrompts()])).not.toMatch(
      /static-text|test_simple_prompt/,
    );
    await expect(sdk.readResource({ uri: 'test://static-text' })).rejects.toThrow('denied');
    await expect(sdk.getPrompt({ name: 'test_simple_prompt' })).rejects.toThrow('denied');
    expect((await sdk.readResource({ uri: 'test://template/7/data' })).contents).toMatchObject([
      { text: '{"id":"7"}' },
    ]);
  });

  test('judges the body, whatever the headers say', async () => {
    const { json } = await send(`${platform.url}/mcp`, {
      token: 'temp-key',
      body: toolCall('think', { thought: 'hm' }),
      headers: { 'mcp-name': 'whoami' },
    });
    expect(json.result.isError).toBe(true);
  });

  test("does not take one caller's request state from another", async () => {
    const { body, headers } = statelessCall('test_input_required_result_request_state');
    body.params._meta['io.modelcontextprotocol/clientCapabilities'] = { elicitation: {} };
    const { requestState } = (await send(`${platform.url}/mcp`, { body, headers, token: 'ci-key' })).json.result;
    const again = {
      ...body,
      params: {
        ...body.params,
        requestState,
        inputResponses: { confirm: { action: 'accept', content: { ok: true } } },
      },
    };

    expect((await send(`${platform.url}/mcp`, { body: again, headers, token: 'temp-key' })).json.error.code).toBe(
      -32602,
    );
    expect(
      (await send(`${platform.url}/mcp`, { body: again, headers, token: 'ci-key' })).json.result.content[0].text,
    ).toContain('state-ok');
  });

  test('writes one audit line for a call, without its arguments or token', async () => {
    const traceId = 'ab'.repeat(16);
    const headers = { traceparent: `00-${traceId}-${'cd'.repeat(8)}-01` };
    await send(`${platform.url}/mcp`, {
      token: 'temp-key',
      headers,
      body: toolCall('notes', { action: 'delete_all', extra: 'confidential' }),
    });

    await vi.waitFor(() => {
      expect(logsOf(platform, 'tools/call').filter((line) => line.trace_id === traceId)).toMatchObject([
        {
          audit: true,
          caller: 'key:temp',
          tool: 'notes',
          action: 'delete_all',
          outcome: 'permission_denied',
          duration_ms: expect.any(Number),
        },
      ]);
    }, 10_000);
    expect(platform.stderr).not.toMatch(/confidential|temp-key|shared-token/);
  });
});

test('keys and policy follow the file; a bad or empty one changes nothing; no keys does not mean open', async () => {
  const platform = await gatewayForTest({ config: { auth: { api_keys: [keyEntry('ada')] } } });
  async function thinkAs(token?: string) {
    const { status, json } = await send(`${platform.url}/mcp`, {
      token,
      body: toolCall('think', { thought: 'allowed' }),
    });
    return json.result?.content[0].text ?? status;
  }

  platform.writeConfig({ auth: { api_keys: [keyEntry('ben')] }, policy: [{ deny: ['think'] }] });
  await vi.waitFor(
    async () =>
      expect([await thinkAs('ada-key'), await thinkAs('ben-key')]).toEqual([401, expect.stringContaining('denied')]),
    10_000,
  );

  for (const [text, problem] of [
    ['policy: [{ denny: [] }]', /denny/],
    ['', /is empty/],
  ] as const) {
    platform.writeConfig(text);
    await platform.gateway!.waitForOutput(problem);
    expect(await thinkAs('ben-key')).toContain('denied');
  }

  platform.writeConfig({ auth: { api_keys: [] } });
  await vi.waitFor(async () => expect([await thinkAs('ben-key'), await thinkAs()]).toEqual([401, 401]), 10_000);
});

test('listening beyond loopback with no authentication makes a token, and prints it once', async () => {
  const platform = await gatewayForTest({ args: ['--host', '0.0.0.0'] });
  const [, token] = await platform.gateway!.waitForOutput(/TOKEN=(\S+)/);

  expect((await send(`${platform.url}/doc`)).status).toBe(401);
  expect((await send(`${platform.url}/doc`, { token, headers: { host: 'any-name.test' } })).status).toBe(200);
  expect((platform.gateway!.stdout + platform.stderr).split(token!)).toHaveLength(2);
});

test('a caller past its rate is told when to retry, and others go on', async () => {
  const platform = await gatewayForTest({
    config: { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] }, rate_limit: { per_minute: 3 } },
  });
  const ada = await platform.connect({ token: 'ada-key' });
  for (let call = 0; call < 3; call++) await ada.json('whoami');

  expect(await ada.failure('whoami')).toMatch(/^Rate limit reached: 3 calls a minute. Try again in \d+ s.$/);
  expect(await (await platform.connect({ token: 'ben-key' })).json('whoami')).toMatchObject({ id: 'key:ben' });
});

test('one caller cannot take every place in flight', async () => {
  const platform = await gatewayForTest({
    env: { MAX_CALLS_IN_FLIGHT: '8' },
    config: { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] } },
  });
  const [ada, ben] = await Promise.all(['ada-key', 'ben-key'].map((token) => platform.connect({ token })));
  const controller = new AbortController();
  const held = Array.from({ length: 4 }, () => ada!.call('wait', { ms: 30_000 }, { signal: controller.signal }));
  await vi.waitFor(() => expect(logsOf(platform, 'Waiting')).toHaveLength(4), 10_000);

  expect(await ada!.failure('whoami')).toBe('You have too many calls in flight (4). Try again in 1 s.');
  expect(await ben!.json('whoami')).toMatchObject({ id: 'key:ben' });
  controller.abort();
  await Promise.allSettled(held);
  await vi.waitFor(() => ada!.json('whoami'), 10_000);
});
