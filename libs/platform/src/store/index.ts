export { FileStore } from './file-store.ts';
export { RedisStore } from './redis-store.ts';
export { type StoreBackend, storeFor } from './store.ts';
