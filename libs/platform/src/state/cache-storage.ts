import { LRUCache } from 'lru-cache';
import { digestOf } from '../call/index.ts';
import { MEGABYTE } from '../units/index.ts';
import type { Redis } from './redis.ts';

export interface CacheEntry<T = unknown> {
  value: T;
  validator?: string;
  /** When the upstream last confirmed the value. All three are milliseconds since the epoch. */
  loadedAt: number;
  freshUntil: number;
  keptUntil: number;
}

const LOCAL_CHARACTERS = 64 * MEGABYTE;
/** A larger value would hold Redis up for longer than its commands may take. */
const LARGEST_SHARED_CHARACTERS = 2 * MEGABYTE;

/** Entries in this process, with Redis behind them when there is one. A failure of Redis is a miss. */
export class CacheStorage {
  private readonly entries = new LRUCache<string, CacheEntry>({ maxSize: LOCAL_CHARACTERS });

  constructor(private readonly redis?: Redis) {}

  readLocal(key: string): CacheEntry | undefined {
    const entry = this.entries.get(key);
    return entry && entry.keptUntil > Date.now() ? entry : undefined;
  }

  /** The newer of this process's entry and the shared one. */
  async read(key: string): Promise<CacheEntry | undefined> {
    const local = this.readLocal(key);
    const json = await this.redis?.get(sharedKey(key)).catch(() => null);
    if (!json) return local;
    const shared: CacheEntry = JSON.parse(json);
    if (local && local.loadedAt >= shared.loadedAt) return local;
    this.entries.set(key, shared, { size: key.length + json.length });
    return shared;
  }

  write(key: string, entry: CacheEntry): void {
    const json = JSON.stringify(entry);
    this.entries.set(key, entry, { size: key.length + json.length });
    if (json.length > LARGEST_SHARED_CHARACTERS) return;
    this.redis?.set(sharedKey(key), json, 'PX', Math.ceil(entry.keptUntil - entry.loadedAt)).catch(() => {});
  }

  delete(key: string): void {
    this.entries.delete(key);
    this.redis?.del(sharedKey(key)).catch(() => {});
  }
}

/** Hashed, since keys hold credentials. */
function sharedKey(key: string): string {
  return `devtools:cache:${digestOf(key)}`;
}
