export { Cache, type Cached, type CacheRequest, type Loaded, type Previous, UNCHANGED } from './cache.ts';
export { type Lease, Leases } from './leases.ts';
export { type Rate, RateLimits } from './rate-limits.ts';
export { type Redis, REDIS } from './redis.ts';
export { SharedFlights } from './shared-flights.ts';
export { StateModule } from './state.module.ts';
