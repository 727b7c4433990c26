import type { Domain } from '@devtools/platform/rpc';
import { memoryDomain } from '../domain.ts';
import { openPgliteStore } from '../storage/pglite-store.ts';
import type { FolderLock } from './lock.ts';

export function embeddedDomain(folder: string, lock: FolderLock): Domain {
  return memoryDomain(() => openPgliteStore(folder, lock.assertHeld));
}
