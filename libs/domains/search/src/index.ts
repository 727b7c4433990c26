import { SearchService } from '@devtools/contracts/search';
import { defineDomain } from '@devtools/platform/rpc';
import { SearchModule } from './search.module.ts';
import { SearchProvider } from './search.provider.ts';

export const searchDomain = defineDomain({
  name: 'search',
  service: SearchService,
  module: SearchModule,
  provider: SearchProvider,
});
