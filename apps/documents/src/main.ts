import { parseArgs } from 'node:util';
import { documentsDomain } from '@devtools/documents';
import { loadSettings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { serveDomain } from '@devtools/platform/grpc-server';
import { runMain } from '@devtools/platform/runtime';

runMain(async () => {
  const { embedded } = parseArgs({ options: { embedded: { type: 'boolean' } } }).values;
  const settings = await loadSettings();
  if (!embedded && !settings.DATABASE_URL) {
    throw new DevtoolsError(
      'failed_precondition',
      'DATABASE_URL: the documents service needs PostgreSQL. To keep files in a local folder instead, add --embedded',
    );
  }
  await serveDomain(documentsDomain, embedded ? { ...settings, DATABASE_URL: undefined } : settings);
});
