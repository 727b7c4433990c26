export { Cache, type CacheRequest, type Loaded, UNCHANGED } from './cache.ts';
export { Leases } from './leases.ts';
export { RateLimits } from './rate-limits.ts';
export { type Redis, REDIS } from './redis.ts';
export { StateModule } from './state.module.ts';
