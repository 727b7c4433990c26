import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DevtoolsError } from '../errors/index.ts';
import { Cache, UNCHANGED } from './index.ts';

let cache: Cache;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  cache = new Cache();
});
afterEach(() => vi.useRealTimers());

function get(load, signal = new AbortController().signal, key = 'a') {
  return cache.get({ name: 'test', key: [key], freshMs: 1000, staleMs: 5000, signal, load });
}

function pending() {
  let finish!: (loaded: unknown) => void;
  const load = vi.fn((_signal: AbortSignal) => new Promise((resolve) => (finish = resolve)));
  return {
    load,
    started: () => vi.waitFor(() => expect(load).toHaveBeenCalled()),
    finish: (value) => finish({ value }),
  };
}

test('identical calls share one load, and other keys do not', async () => {
  const load = vi.fn(async () => ({ value: 1 }));
  await Promise.all(Array.from({ length: 100 }, () => get(load)));
  await get(load);
  expect(load).toHaveBeenCalledTimes(1);
  await get(load, undefined, 'b');
  expect(load).toHaveBeenCalledTimes(2);
});

test("a load survives its first caller's cancelling", async () => {
  const { load, started, finish } = pending();
  const leaver = new AbortController();
  const [left, stayed] = [get(load, leaver.signal), get(load)];
  await started();
  leaver.abort();
  await expect(left).rejects.toMatchObject({ code: 'cancelled' });

  expect(load.mock.calls[0]![0].aborted).toBe(false);
  finish('kept');
  expect(await stayed).toMatchObject({ value: 'kept' });
});

test('a load is cancelled with its last caller, and the next caller starts afresh', async () => {
  const { load, started } = pending();
  const leaver = new AbortController();
  const left = get(load, leaver.signal);
  await started();
  leaver.abort();
  await expect(left).rejects.toMatchObject({ code: 'cancelled' });

  expect(load.mock.calls[0]![0].aborted).toBe(true);
  expect(await get(async () => ({ value: 'new' }))).toMatchObject({ value: 'new' });
});

test('an expired value is revalidated, and is then fresh again', async () => {
  await get(async () => ({ value: 'old', validator: 'etag' }));
  vi.advanceTimersByTime(1500);
  const load = vi.fn(async (_signal, _previous) => UNCHANGED);

  expect(await get(load)).toMatchObject({ value: 'old', stale: false });
  await get(load);
  expect(load.mock.calls.map(([, previous]) => previous.validator)).toEqual(['etag']);
});

test('an outage is answered with the stale value, marked, until that is too old', async () => {
  const { loadedAt } = await get(async () => ({ value: 'old' }));
  const down = vi.fn().mockRejectedValue(new DevtoolsError('unavailable', 'Down.'));
  vi.advanceTimersByTime(1500);
  expect(await get(down)).toEqual({ value: 'old', stale: true, loadedAt });
  vi.advanceTimersByTime(5000);
  await expect(get(down)).rejects.toThrow('Down.');
});

test('a refusal is not an outage', async () => {
  await get(async () => ({ value: 'old' }));
  vi.advanceTimersByTime(1500);
  await expect(get(() => Promise.reject(new DevtoolsError('permission_denied', 'Revoked.')))).rejects.toThrow(
    'Revoked.',
  );
});

test('a value that may not be stored is not', async () => {
  const load = vi.fn(async () => ({ value: 1, freshMs: 0 }));
  await get(load);
  await get(load);
  expect(load).toHaveBeenCalledTimes(2);
});
