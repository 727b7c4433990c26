import { DocumentsService } from '@devtools/contracts/documents';
import { defineDomain } from '@devtools/platform/rpc';
import { DocumentsModule } from './documents.module.ts';
import { DocumentsProvider } from './documents.provider.ts';

export const documentsDomain = defineDomain({
  name: 'documents',
  service: DocumentsService,
  module: DocumentsModule,
  provider: DocumentsProvider,
});
