import { DevtoolsError } from '../errors/index.ts';
import { MEGABYTE } from '../units/index.ts';

/** JSON values that expire, shared by every replica and every gateway of one data folder. */
export interface Store {
  get<Value = unknown>(key: string): Promise<Value | undefined>;
  /** Keeps the value for `ttlSeconds`: a day unless given. */
  set(key: string, value: unknown, ttlSeconds?: number): Promise<void>;
  /** As `set`, but only if the key is free. Of several at once, exactly one gets true. */
  add(key: string, value: unknown, ttlSeconds?: number): Promise<boolean>;
  delete(key: string): Promise<void>;
}

export interface WriteOptions {
  expiresAt: number;
  onlyIfFree: boolean;
}

export interface StoreBackend {
  read(key: string): Promise<string | undefined>;
  /** False if `onlyIfFree` kept it from writing. */
  write(key: string, json: string, options: WriteOptions): Promise<boolean>;
  remove(key: string): Promise<void>;
}

const DAY_SECONDS = 86_400;
const LARGEST_VALUE_MB = 1;

/** A store whose keys no other `owner` can reach. */
export function storeFor(owner: string, backend: StoreBackend): Store {
  function own(key: string): string {
    return JSON.stringify([owner, key]);
  }
  async function write(key: string, value: unknown, ttlSeconds: number, onlyIfFree: boolean): Promise<boolean> {
    const json = JSON.stringify(value ?? null);
    if (json.length > LARGEST_VALUE_MB * MEGABYTE) {
      throw new DevtoolsError('resource_exhausted', `A stored value may be at most ${LARGEST_VALUE_MB} MB.`);
    }
    return backend.write(own(key), json, { expiresAt: Date.now() + ttlSeconds * 1000, onlyIfFree });
  }
  return {
    async get(key) {
      const json = await backend.read(own(key));
      return json === undefined ? undefined : JSON.parse(json);
    },
    async set(key, value, ttlSeconds = DAY_SECONDS) {
      await write(key, value, ttlSeconds, false);
    },
    add: (key, value, ttlSeconds = DAY_SECONDS) => write(key, value, ttlSeconds, true),
    delete: (key) => backend.remove(own(key)),
  };
}
