import type { RateLimiterAbstract } from 'rate-limiter-flexible';
import { lazy } from '../runtime/index.ts';
import type { Redis } from './redis.ts';

export interface Rate {
  name: string;
  /** How many may start in each window of `seconds`. */
  limit: number;
  seconds: number;
}

const loadLibrary = lazy(() => import('rate-limiter-flexible'));

/** Counts across replicas through Redis, and per process without it or while it is down. */
export class RateLimits {
  private readonly limiters = new Map<string, RateLimiterAbstract>();

  constructor(private readonly redis?: Redis) {}

  /** Takes one from `key`'s allowance. Returns 0, or the milliseconds until there is room again. */
  async take(rate: Rate, key: string): Promise<number> {
    const { msBeforeNext, consumedPoints } = await (await this.limiterFor(rate)).penalty(key);
    return consumedPoints > rate.limit ? Math.max(1, msBeforeNext) : 0;
  }

  private async limiterFor({ name, limit, seconds }: Rate): Promise<RateLimiterAbstract> {
    const { RateLimiterMemory, RateLimiterRedis } = await loadLibrary();
    const keyPrefix = `devtools:rate:${name}:${seconds}`;
    let limiter = this.limiters.get(keyPrefix);
    if (!limiter) {
      const options = { keyPrefix, points: limit, duration: seconds };
      const local = new RateLimiterMemory(options);
      limiter = this.redis
        ? new RateLimiterRedis({ ...options, storeClient: this.redis, insuranceLimiter: local })
        : local;
      this.limiters.set(keyPrefix, limiter);
    }
    return limiter;
  }
}
