import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Health, HealthCheckResponse_ServingStatus } from '@devtools/contracts/health';
import { ProbeService } from '@devtools/contracts/probe';
import { freePort } from '@devtools/testing';
import { Module } from '@nestjs/common';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { type CallContext, startDeadline } from '../call/index.ts';
import { parseSettings } from '../config/index.ts';
import { DevtoolsError } from '../errors/index.ts';
import { GrpcTransport } from '../grpc-client/index.ts';
import { startGrpcServer } from '../grpc-server/index.ts';
import { createLogger } from '../telemetry/index.ts';
import { type Client, createClient, defineDomain, hostInProcess, type Implementation } from './index.ts';

const seen = { contexts: [] as CallContext[], produced: 0, streamsEnded: 0, sumsFinished: 0, sumsFailed: 0 };

class Probe implements Implementation<typeof ProbeService> {
  async echo({ text }, context) {
    seen.contexts.push(context);
    if (text === 'refuse') throw new DevtoolsError('resource_exhausted', 'Zu viel: 多すぎる', { retryAfterMs: 1500 });
    if (text === 'upstream down') throw new DevtoolsError('unavailable', 'The upstream is down.');
    if (text === 'crash') throw new Error('a secret detail');
    if (text === 'hang') await once(context.signal, 'abort');
    if (text === 'slow') await sleep(300);
    return { text };
  }

  async *count({ upTo }) {
    try {
      for (seen.produced = 0; seen.produced < upTo;) yield { value: ++seen.produced, padding: new Uint8Array(65_536) };
      if (upTo === 2) throw new DevtoolsError('not_found', 'Nothing after two.');
    } finally {
      seen.streamsEnded++;
    }
  }

  async sum(requests) {
    let total = 0;
    try {
      for await (const { value } of requests) {
        if (value === 13) throw new DevtoolsError('invalid_argument', 'Not thirteen.');
        total += value;
      }
    } catch (error) {
      seen.sumsFailed++;
      throw error;
    }
    seen.sumsFinished++;
    return { total };
  }

  async work({ steps }, { progress }) {
    for (let step = 1; step <= steps; step++) progress({ progress: step, total: steps, message: `step ${step}` });
    return { stepsDone: steps };
  }
}

@Module({ providers: [Probe], exports: [Probe] })
class ProbeModule {}

const domain = defineDomain({ name: 'probe', service: ProbeService, module: ProbeModule, provider: Probe });
const runtime = { settings: parseSettings(), log: createLogger('tests', 'silent') };
const caller = { id: 'oidc:https://idp.test#ünï', name: '名前', groups: ['a', 'b'], admin: false };

function context(overrides: Partial<CallContext> = {}): CallContext {
  const signal = new AbortController().signal;
  return { caller, signal, deadline: Date.now() + 20_000, traceId: 'a'.repeat(32), progress() {}, ...overrides };
}

async function* values(...numbers: number[]) {
  for (const value of numbers) yield { value };
}

async function overGrpc(clientToken = 'secret') {
  const address = `127.0.0.1:${await freePort()}`;
  const server = await startGrpcServer(domain, runtime, { address, token: 'secret' });
  const transport = new GrpcTransport({ name: 'probe', address, token: clientToken });
  return { server, transport, close: () => transport.close().then(() => server.close()) };
}

async function inProcess() {
  const transport = await hostInProcess(domain, runtime);
  return { transport, close: () => transport.close() };
}

describe.each([
  ['in process', inProcess],
  ['over gRPC', () => overGrpc()],
])('calls %s', (_name, open) => {
  let client: Client<typeof ProbeService>;
  beforeAll(async () => {
    const { transport, close } = await open();
    client = createClient(ProbeService, transport);
    return close;
  });

  test('carry the caller, the deadline and the trace id', async () => {
    const sent = context();
    expect(await client.echo({ text: 'hello' }, sent)).toMatchObject({ text: 'hello' });
    const received = seen.contexts.at(-1)!;
    expect(received).toMatchObject({ caller, traceId: sent.traceId });
    expect(Math.abs(received.deadline - sent.deadline)).toBeLessThan(5000);
    expect(received.signal.aborted).toBe(false);
  });

  test('carry messages past the 4 MB that gRPC allows by default', async () => {
    expect((await client.echo({ text: 'x'.repeat(6e6) }, context())).text).toHaveLength(6e6);
  });

  test("keep an error's code, message and retry time", async () => {
    const refusal = { code: 'resource_exhausted', message: 'Zu viel: 多すぎる', retryAfterMs: 1500 };
    await expect(client.echo({ text: 'refuse' }, context())).rejects.toMatchObject(refusal);
    await expect(client.echo({ text: 'upstream down' }, context())).rejects.toThrow('The upstream is down.');
  });

  test('are cancelled in the service', async () => {
    const controller = new AbortController();
    seen.contexts.length = 0;
    const call = client.echo({ text: 'hang' }, context({ signal: controller.signal }));
    await vi.waitFor(() => expect(seen.contexts).toHaveLength(1), 5000);
    controller.abort();
    await expect(call).rejects.toMatchObject({ code: 'cancelled' });
    await vi.waitFor(() => expect(seen.contexts[0]!.signal.aborted).toBe(true), 5000);
  });

  test('end at their deadline', async () => {
    const { signal, at } = startDeadline(100, 'The probe');
    await expect(client.echo({ text: 'hang' }, context({ signal, deadline: at }))).rejects.toMatchObject({
      code: 'deadline_exceeded',
    });
  });

  test('report progress ahead of the answer', async () => {
    const progress = vi.fn();
    expect(await client.work({ steps: 2 }, context({ progress }))).toMatchObject({ stepsDone: 2 });
    expect(progress.mock.calls.flat()).toEqual(
      [1, 2].map((step) => ({ progress: step, total: 2, message: `step ${step}` })),
    );
  });

  test('stream answers in order, and then a failure', async () => {
    const received: number[] = [];
    async function read(upTo: number) {
      for await (const { value } of client.count({ upTo }, context())) received.push(value);
    }
    await read(100);
    expect(received).toEqual(Array.from({ length: 100 }, (_, index) => index + 1));
    await expect(read(2)).rejects.toMatchObject({ code: 'not_found', message: 'Nothing after two.' });
  });

  test('wait for a slow reader, and stop when it leaves', async () => {
    const ended = seen.streamsEnded;
    for await (const { value } of client.count({ upTo: 100_000 }, context())) {
      await sleep(200);
      if (value === 2) break;
    }
    await vi.waitFor(() => expect(seen.streamsEnded).toBe(ended + 1), 5000);
    expect(seen.produced).toBeLessThan(1000);
  });

  test('stream requests, and may refuse them part way', async () => {
    expect(await client.sum(values(1, 2, 3), context())).toMatchObject({ total: 6 });
    expect(await client.sum(values(), context())).toMatchObject({ total: 0 });
    await expect(client.sum(values(1, 13, ...Array(5000).fill(1)), context())).rejects.toThrow('Not thirteen.');
  });

  test('never take a broken stream of requests for a whole one', async () => {
    const before = { ...seen };
    async function* broken() {
      yield { value: 1 };
      await sleep(200);
      throw new DevtoolsError('invalid_argument', 'The source broke.');
    }
    await expect(client.sum(broken(), context())).rejects.toThrow('The source broke.');
    await vi.waitFor(() => expect(seen.sumsFailed).toBe(before.sumsFailed + 1), 5000);
    expect(seen.sumsFinished).toBe(before.sumsFinished);
  });
});

describe('a gRPC service', () => {
  const opened: { close(): Promise<void> }[] = [];
  afterAll(() => Promise.all(opened.map((pair) => pair.close())));
  async function open(token?: string) {
    const pair = await overGrpc(token);
    opened.push(pair);
    return { ...pair, client: createClient(ProbeService, pair.transport) };
  }

  test('demands the internal token of every kind of call, but not of a health check', async () => {
    const { client, transport } = await open('wrong');
    await expect(client.echo({}, context())).rejects.toThrow('DEVTOOLS_INTERNAL_TOKEN');
    await expect(client.work({}, context())).rejects.toThrow('DEVTOOLS_INTERNAL_TOKEN');
    await expect(client.sum(values(1), context())).rejects.toThrow('DEVTOOLS_INTERNAL_TOKEN');
    expect(await createClient(Health, transport).check({}, context())).toMatchObject({
      status: HealthCheckResponse_ServingStatus.SERVING,
    });
  });

  test("keeps a fault's detail to itself", async () => {
    const { client } = await open();
    await expect(client.echo({ text: 'crash' }, context())).rejects.toMatchObject({
      code: 'internal',
      message: 'The probe service failed unexpectedly.',
    });
  });

  test('finishes calls in flight when it shuts down, and is then unavailable', async () => {
    const { client, server } = await open();
    seen.contexts.length = 0;
    const call = client.echo({ text: 'slow' }, context());
    await vi.waitFor(() => expect(seen.contexts).toHaveLength(1), 5000);
    await server.close();
    expect(await call).toMatchObject({ text: 'slow' });
    await expect(client.echo({}, context())).rejects.toThrow('The probe service is unavailable');
  });
});
