import { FetchService } from '@devtools/contracts/fetch';
import { defineDomain } from '@devtools/platform/rpc';
import { FetchModule } from './fetch.module.ts';
import { FetchProvider } from './fetch.provider.ts';

export const fetchDomain = defineDomain({
  name: 'fetch',
  service: FetchService,
  module: FetchModule,
  provider: FetchProvider,
});
