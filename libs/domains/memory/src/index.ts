import type { Domain } from '@devtools/platform/rpc';
import { memoryDomain } from './domain.ts';
import { openPostgresStore } from './storage/postgres-store.ts';

export function memoryOnPostgres(url: string): Domain {
  return memoryDomain(() => openPostgresStore(url));
}
