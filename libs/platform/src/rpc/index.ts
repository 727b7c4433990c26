export { createClient, lazyTransport, type Transport } from './client.ts';
export { defineDomain, type Domain } from './domain.ts';
export { hostInProcess } from './in-process.ts';
export type { Client, Implementation } from './methods.ts';
export { type Backend, ServiceDirectory } from './service-directory.ts';
