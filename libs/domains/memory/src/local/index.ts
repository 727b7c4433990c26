import { hostInProcess, type Transport } from '@devtools/platform/rpc';
import type { Runtime } from '@devtools/platform/runtime';
import { afterOldFiles } from './old-files.ts';

/** Memory for a gateway that has no memory service: on `DATABASE_URL` if that is set, and otherwise embedded. */
export async function startLocalMemory(runtime: Runtime): Promise<Transport> {
  const url = runtime.settings.DATABASE_URL;
  const transport = url
    ? await hostInProcess((await import('../index.ts')).memoryOnPostgres(url), runtime)
    : new (await import('./owner-transport.ts')).OwnerTransport(runtime.settings);
  return afterOldFiles(transport, runtime);
}
