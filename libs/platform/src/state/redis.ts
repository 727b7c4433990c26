import { once } from 'node:events';
import type { Redis } from 'ioredis';
import { type Logger, observedGauge } from '../telemetry/index.ts';

export type { Redis };

/** Injects `Redis | undefined`: the latter when `REDIS_URL` is unset. Begin every key with `devtools:`. */
export const REDIS = Symbol('redis');

const COMMAND_TIMEOUT_MS = 100;
const CONNECT_TIMEOUT_MS = 1000;
/** A connection that owes an answer for this long is dropped. Kept, it would slow every call and hoard its commands. */
const SILENCE_MS = 1000;

/** A client whose commands fail at once while Redis is away, and which keeps reconnecting. */
export async function connectRedis(url: string, log: Logger): Promise<Redis> {
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, {
    commandTimeout: COMMAND_TIMEOUT_MS,
    connectTimeout: CONNECT_TIMEOUT_MS,
    socketTimeout: SILENCE_MS,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    retryStrategy: (attempt) => Math.min(attempt * 100, CONNECT_TIMEOUT_MS),
  });

  observedGauge('devtools.redis.connected', '1 while Redis is connected.', () => Number(redis.status === 'ready'));
  let reported = false;
  redis.on('ready', () => (reported = false));
  redis.on('error', (err) => {
    if (!reported) log.warn({ err }, 'Redis is unreachable; caches and limits are per process until it returns');
    reported = true;
  });
  // Start-up goes on without Redis; the listener above has said why.
  await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) }).catch(() => {});
  return redis;
}
