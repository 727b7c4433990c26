import { hasCode } from '../errors/index.ts';
import { counter } from '../telemetry/index.ts';
import { type CacheEntry, CacheStorage } from './cache-storage.ts';
import type { Redis } from './redis.ts';
import { SharedFlights } from './shared-flights.ts';

/** What `load` returns when the upstream confirms the previous value, as with a 304. */
export const UNCHANGED = Symbol('unchanged');

interface Previous<T> {
  value: T;
  validator?: string;
}

export interface Loaded<T> extends Previous<T> {
  /** In place of the request's. With 0, the value is not kept at all. */
  freshMs?: number;
}

export interface CacheRequest<T> {
  /** A metric label, from a small, fixed set. Change it when the shape of the value changes. */
  name: string;
  /** Everything that the value depends on, origin and credentials included. */
  key: readonly unknown[];
  freshMs: number;
  /** How much longer the value is kept, to revalidate it and to answer while the upstream is down. */
  staleMs?: number;
  /** Answers with any value that is still kept, for a caller that must see the one it saw before. */
  acceptExpired?: boolean;
  signal: AbortSignal;
  /** Use the signal that it is given, which outlives any one caller. The value must survive JSON. */
  load: (signal: AbortSignal, previous?: Previous<T>) => Promise<Loaded<T> | typeof UNCHANGED>;
}

export interface Cached<T> {
  /** Shared between callers: do not change it. */
  value: T;
  /** True when the upstream failed and this is the last value that it gave. */
  stale: boolean;
  /** When the upstream last confirmed the value, in milliseconds since the epoch. */
  loadedAt: number;
}

type Outcome = 'hit' | 'merged' | 'miss' | 'revalidated' | 'stale';

const countLookup = counter('devtools.cache.lookups', 'Cache look-ups, by cache and outcome.');

export class Cache {
  private readonly storage: CacheStorage;
  private readonly flights = new SharedFlights<Cached<unknown>>();

  constructor(redis?: Redis) {
    this.storage = new CacheStorage(redis);
  }

  async get<T>(request: CacheRequest<T>): Promise<Cached<T>> {
    const key = JSON.stringify([request.name, ...request.key]);
    const entry = this.storage.readLocal(key) as CacheEntry<T> | undefined;
    if (entry && isUsable(entry, request)) return answer(request, entry, 'hit');
    if (this.flights.has(key)) countOutcome(request, 'merged');
    return (await this.flights.join(key, request.signal, (signal) => this.refresh(key, request, signal))) as Cached<T>;
  }

  private async refresh<T>(key: string, request: CacheRequest<T>, signal: AbortSignal): Promise<Cached<T>> {
    const previous = (await this.storage.read(key)) as CacheEntry<T> | undefined;
    if (previous && isUsable(previous, request)) return answer(request, previous, 'hit');
    try {
      const loaded = await request.load(signal, previous);
      if (loaded !== UNCHANGED) return answer(request, this.keep(key, request, loaded), 'miss');
      if (!previous) throw new Error(`The cache ${request.name} has no value to leave unchanged.`);
      const confirmed = { ...previous, freshMs: previous.freshUntil - previous.loadedAt };
      return answer(request, this.keep(key, request, confirmed), 'revalidated');
    } catch (error) {
      const outage = hasCode(error, 'unavailable', 'deadline_exceeded', 'resource_exhausted');
      if (previous && outage) return answer(request, previous, 'stale');
      countOutcome(request, 'miss');
      throw error;
    }
  }

  private keep<T>(key: string, request: CacheRequest<T>, loaded: Loaded<T>): CacheEntry<T> {
    const { value, validator, freshMs = request.freshMs } = loaded;
    const loadedAt = Date.now();
    const freshUntil = loadedAt + freshMs;
    const entry = { value, validator, loadedAt, freshUntil, keptUntil: freshUntil + (request.staleMs ?? 0) };
    if (freshMs > 0) this.storage.write(key, entry);
    else this.storage.delete(key);
    return entry;
  }
}

function isUsable<T>(entry: CacheEntry<T>, request: CacheRequest<T>): boolean {
  return request.acceptExpired === true || entry.freshUntil > Date.now();
}

function answer<T>(request: CacheRequest<T>, { value, loadedAt }: CacheEntry<T>, outcome: Outcome): Cached<T> {
  countOutcome(request, outcome);
  return { value, loadedAt, stale: outcome === 'stale' };
}

function countOutcome({ name }: { name: string }, outcome: Outcome): void {
  countLookup(1, { cache: name, outcome });
}
