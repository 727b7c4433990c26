import { parseArgs } from 'node:util';
import { loadSettings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { serveDomain } from '@devtools/platform/grpc-server';
import { runMain } from '@devtools/platform/runtime';

runMain(async () => {
  // Gateways add --folder when they start the owner of their embedded memory.
  const { embedded, folder } = parseArgs({
    options: { embedded: { type: 'boolean' }, folder: { type: 'string' } },
  }).values;
  if (embedded) {
    const { ownFolder, serveEmbedded } = await import('@devtools/memory/embedded');
    return folder ? ownFolder(folder) : serveEmbedded(await loadSettings());
  }

  const settings = await loadSettings();
  if (!settings.DATABASE_URL) {
    throw new DevtoolsError(
      'failed_precondition',
      'DATABASE_URL: the memory service needs PostgreSQL. To keep memory in a local folder instead, add --embedded',
    );
  }
  const { memoryOnPostgres } = await import('@devtools/memory');
  return serveDomain(memoryOnPostgres(settings.DATABASE_URL), settings);
});
