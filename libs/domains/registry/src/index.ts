import { RegistryService } from '@devtools/contracts/registry';
import { defineDomain } from '@devtools/platform/rpc';
import { RegistryModule } from './registry.module.ts';
import { RegistryProvider } from './registry.provider.ts';

export const registryDomain = defineDomain({
  name: 'registry',
  service: RegistryService,
  module: RegistryModule,
  provider: RegistryProvider,
});
