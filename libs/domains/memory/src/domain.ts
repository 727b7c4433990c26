import { MemoryService } from '@devtools/contracts/memory';
import { defineDomain, type Domain } from '@devtools/platform/rpc';
import { Module } from '@nestjs/common';
import { Graphs } from './graph/graphs.ts';
import { MemoryProvider } from './memory.provider.ts';
import type { Store } from './storage/store.ts';
import { Upkeep } from './upkeep.ts';

@Module({ providers: [MemoryProvider, Upkeep], exports: [MemoryProvider] })
class MemoryModule {}

export function memoryDomain(openStore: () => Promise<Store>): Domain<typeof MemoryService> {
  const graphs = { provide: Graphs, useFactory: async () => new Graphs(await openStore()) };
  return defineDomain({
    name: 'memory',
    service: MemoryService,
    module: { module: MemoryModule, providers: [graphs] },
    provider: MemoryProvider,
  });
}
