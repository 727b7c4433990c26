import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { logsOf, WITH_PROBE } from '../support/gateway.ts';

describe.each(inject('shapes'))('the call pipeline (%s)', (shape) => {
  const token = 'the-shared-token';
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    const env = {
      DEVTOOLS_AUTH_TOKEN: token,
      DISABLED_FUNCTIONS: 'think, notes:delete_*',
      DISABLED_TOOLS: 'no_such_tool',
    };
    platform = await startPlatform({ shape, env, args: WITH_PROBE });
    client = await platform.connect({ token });
  });
  afterAll(() => platform.stop());

  test('knows the caller, and whether it is the user of this machine', async () => {
    expect(await client.json('whoami')).toMatchObject({ id: 'local', admin: true, local: shape === 'stdio' });
  });

  test('neither lists nor runs what is disabled, and warns of an unknown name', async () => {
    const tools = await client.tools();
    expect(tools.map(({ name }) => name)).not.toContain('think');
    expect(tools.find(({ name }) => name === 'notes')!.inputSchema.properties).toMatchObject({
      action: { enum: ['read', 'write'] },
    });
    expect(await client.failure('think')).toBe('think is disabled on this server.');
    expect(await client.failure('notes', { action: 'Delete-All' })).toBe(
      'notes:delete_all is disabled on this server.',
    );
    expect(platform.stderr).toContain('"names":["no_such_tool"]');
  });

  test.each(['1.x', '2.x'] as const)('reports progress to the %s client', async (kind) => {
    const onprogress = vi.fn();
    await (await platform.connect({ kind, token })).call('wait', { ms: '50', label: 'half' }, { onprogress });
    expect(onprogress.mock.calls.flat()).toEqual([{ progress: 1, total: 2, message: 'half' }]);
  });

  test('ends a call at its deadline', async () => {
    expect(await client.failure('hurry', { ms: 30_000 })).toBe('hurry did not finish within 0.1 s.');
  });

  test('passes on a cancellation', async () => {
    const controller = new AbortController();
    const call = client.call(
      'wait',
      { ms: 30_000, label: 'cancelled' },
      { signal: controller.signal, onprogress: () => controller.abort() },
    );
    await expect(call).rejects.toThrow();
    await vi.waitFor(
      () => expect(logsOf(platform, 'Aborted')).toContainEqual(expect.objectContaining({ label: 'cancelled' })),
      10_000,
    );
  });

  test('gives a fault a trace id, and logs it without secrets', async () => {
    const [, traceId] = /^crash failed unexpectedly\..* ([\da-f]{32})\.$/.exec(await client.failure('crash'))!;
    await vi.waitFor(
      () =>
        expect(logsOf(platform, 'A call failed unexpectedly')).toMatchObject([
          { trace_id: traceId, err: { message: 'It broke with [secret]' } },
        ]),
      10_000,
    );
    expect(platform.stderr).not.toContain(token);
  });

  test('leaves out whole items of a result that is too long, and says how many', async () => {
    const { texts } = await client.call('rows', { count: 10_000 });
    const kept = JSON.parse(texts[0]!);
    expect(kept[1]).toEqual({ row: 1 });
    expect(texts[1]).toContain(`the last ${10_000 - kept.length} of 10000 items`);
    expect(texts.join('').length).toBeLessThanOrEqual(40_000);
  });

  test("keeps a plugin's values until they expire, and gives a free key to only one", async () => {
    const claims = await Promise.all(
      [1, 2, 3, 4].map((value) => client.json('stored', { use: 'add', key: 'once', value })),
    );
    expect(claims.filter(({ result }) => result)).toHaveLength(1);
    expect(await client.json('stored', { use: 'get', key: 'once' })).toEqual({
      result: claims.findIndex(({ result }) => result) + 1,
    });

    await client.json('stored', { use: 'set', key: 'once', value: 'brief', ttl: 0.05 });
    await vi.waitFor(async () => expect(await client.json('stored', { use: 'get', key: 'once' })).toEqual({}), 10_000);
    expect(await client.json('stored', { use: 'add', key: 'once', value: 'again' })).toEqual({ result: true });
    await client.json('stored', { use: 'delete', key: 'once' });
    expect(await client.json('stored', { use: 'get', key: 'once' })).toEqual({});
  });
});
