import { DevtoolsError } from '../errors/index.ts';
import type { Redis } from '../state/index.ts';
import type { StoreBackend, WriteOptions } from './store.ts';

// These keys have no TTL, so a `volatile-*` eviction policy takes caches and never them. Writes sweep what has expired.
const KEYS = ['devtools:{store}:values', 'devtools:{store}:expiry'];

const PRELUDE = `
local values, expiry, key, now = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
local function live() return tonumber(redis.call('ZSCORE', expiry, key) or 0) > now end
local function remove(field) redis.call('HDEL', values, field) redis.call('ZREM', expiry, field) end
`;
const READ = `${PRELUDE} return live() and redis.call('HGET', values, key)`;
const REMOVE = `${PRELUDE} remove(key)`;
const WRITE = `${PRELUDE}
if ARGV[5] == 'true' and live() then return 0 end
redis.call('HSET', values, key, ARGV[3])
redis.call('ZADD', expiry, ARGV[4], key)
for _, expired in ipairs(redis.call('ZRANGEBYSCORE', expiry, 0, now, 'LIMIT', 0, 20)) do remove(expired) end
return 1`;

export class RedisStore implements StoreBackend {
  constructor(private readonly redis: Redis) {}

  async read(key: string): Promise<string | undefined> {
    const json = await this.run(READ, key);
    return typeof json === 'string' ? json : undefined;
  }

  async write(key: string, json: string, { expiresAt, onlyIfFree }: WriteOptions): Promise<boolean> {
    return (await this.run(WRITE, key, json, expiresAt, String(onlyIfFree))) === 1;
  }

  async remove(key: string): Promise<void> {
    await this.run(REMOVE, key);
  }

  private async run(script: string, key: string, ...values: (string | number)[]): Promise<unknown> {
    try {
      return await this.redis.eval(script, KEYS.length, ...KEYS, key, Date.now(), ...values);
    } catch (cause) {
      throw new DevtoolsError(
        'unavailable',
        'This tool keeps its state in Redis, which is not answering. Try again shortly.',
        { cause },
      );
    }
  }
}
