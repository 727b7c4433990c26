import type { DescService } from '@bufbuild/protobuf';
import { DocumentsService } from '@devtools/contracts/documents';
import { FetchService } from '@devtools/contracts/fetch';
import { MemoryService } from '@devtools/contracts/memory';
import { RegistryService } from '@devtools/contracts/registry';
import { SearchService } from '@devtools/contracts/search';
import type { SettingName } from '@devtools/platform/config';
import { type Backend, hostInProcess, lazyTransport, ServiceDirectory, type Transport } from '@devtools/platform/rpc';
import type { Runtime } from '@devtools/platform/runtime';

interface DomainEntry {
  name: string;
  service: DescService;
  addressSetting: Extract<SettingName, `DEVTOOLS_${string}_ADDR`>;
  /** Imports the domain only now, so that an unused one costs nothing. */
  startLocally(runtime: Runtime): Promise<Transport>;
}

const DOMAINS: readonly DomainEntry[] = [
  {
    name: 'registry',
    service: RegistryService,
    addressSetting: 'DEVTOOLS_REGISTRY_ADDR',
    startLocally: async (runtime) => hostInProcess((await import('@devtools/registry')).registryDomain, runtime),
  },
  {
    name: 'search',
    service: SearchService,
    addressSetting: 'DEVTOOLS_SEARCH_ADDR',
    startLocally: async (runtime) => hostInProcess((await import('@devtools/search')).searchDomain, runtime),
  },
  {
    name: 'fetch',
    service: FetchService,
    addressSetting: 'DEVTOOLS_FETCH_ADDR',
    startLocally: async (runtime) => hostInProcess((await import('@devtools/fetch')).fetchDomain, runtime),
  },
  {
    name: 'memory',
    service: MemoryService,
    addressSetting: 'DEVTOOLS_MEMORY_ADDR',
    startLocally: async (runtime) => (await import('@devtools/memory/local')).startLocalMemory(runtime),
  },
  {
    name: 'documents',
    service: DocumentsService,
    addressSetting: 'DEVTOOLS_DOCUMENTS_ADDR',
    startLocally: async (runtime) => hostInProcess((await import('@devtools/documents')).documentsDomain, runtime),
  },
];

/** With no address set, every domain runs locally; with any set, a domain that has none is off. */
export function connectServices(runtime: Runtime): ServiceDirectory {
  const { settings } = runtime;
  const distributed = DOMAINS.some(({ addressSetting }) => settings[addressSetting]);
  const backends = DOMAINS.flatMap((domain): Backend[] => {
    const { name, service } = domain;
    const address = settings[domain.addressSetting];
    if (!distributed) return [{ name, service, transport: lazyTransport(() => domain.startLocally(runtime)) }];
    if (!address) return [];
    const transport = lazyTransport(async () => {
      const { GrpcTransport } = await import('@devtools/platform/grpc-client');
      return new GrpcTransport({ name, address, token: settings.DEVTOOLS_INTERNAL_TOKEN });
    });
    return [{ name, service, transport }];
  });
  return new ServiceDirectory(backends);
}
