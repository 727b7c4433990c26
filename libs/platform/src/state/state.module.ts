import { Inject, Module, type OnApplicationShutdown } from '@nestjs/common';
import type { Settings } from '../config/index.ts';
import { LOG, SETTINGS } from '../runtime/index.ts';
import type { Logger } from '../telemetry/index.ts';
import { Cache } from './cache.ts';
import { RateLimits } from './rate-limits.ts';
import { connectRedis, type Redis, REDIS } from './redis.ts';

@Module({
  providers: [
    {
      provide: REDIS,
      inject: [SETTINGS, LOG],
      useFactory: ({ REDIS_URL }: Settings, log: Logger) => (REDIS_URL ? connectRedis(REDIS_URL, log) : undefined),
    },
    { provide: Cache, inject: [REDIS], useFactory: (redis?: Redis) => new Cache(redis) },
    { provide: RateLimits, inject: [REDIS], useFactory: (redis?: Redis) => new RateLimits(redis) },
  ],
  exports: [REDIS, Cache, RateLimits],
})
export class StateModule implements OnApplicationShutdown {
  constructor(@Inject(REDIS) private readonly redis: Redis | undefined) {}

  onApplicationShutdown(): void {
    this.redis?.disconnect();
  }
}
