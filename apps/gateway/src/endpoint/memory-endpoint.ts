import type { Readable, Writable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Permissions } from '@devtools/gateway/catalog';
import { type ImportReport, type MemoryTarget, MemoryTransfers, type NamespaceFacts } from '@devtools/gateway/memory';
import { type Arrival, Pipeline } from '@devtools/gateway/pipeline';
import { LOCAL_CALLER } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { ServiceDirectory } from '@devtools/platform/rpc';
import { startLocalGateway } from '../local-gateway.ts';
import { RemoteGateway } from './remote-gateway.ts';

/** What the `memory` command needs of a gateway, whether it runs inside the command or at `--url`. */
export interface MemoryEndpoint {
  list(owner?: string): Promise<NamespaceFacts[]>;
  export(request: MemoryTarget & { authors?: boolean }, output: Writable): Promise<void>;
  import(target: MemoryTarget, input: Readable): Promise<ImportReport>;
  purge(target: MemoryTarget): Promise<{ purged?: NamespaceFacts }>;
  close(): Promise<void>;
}

export async function localMemory(settings: Settings): Promise<MemoryEndpoint> {
  const { app, close } = await startLocalGateway(settings);
  const transfers = new MemoryTransfers(app.get(Pipeline), app.get(Permissions), app.get(ServiceDirectory));
  const arrival: Arrival = { peer: { caller: LOCAL_CALLER, transport: 'call' } };
  return {
    list: (owner) => transfers.list(arrival, owner),
    export: (request, output) =>
      transfers.export(arrival, request, (chunks) => pipeline(chunks, output, { end: false })),
    import: (target, input) => transfers.import(arrival, target, input),
    purge: (target) => transfers.purge(arrival, target),
    close,
  };
}

export function remoteMemory(address: string, settings: Settings): MemoryEndpoint {
  const gateway = new RemoteGateway(address, settings);

  async function ask<Answer>(...request: Parameters<RemoteGateway['route']>): Promise<Answer> {
    return (await json((await gateway.route(...request)).body)) as Answer;
  }

  return {
    list: (owner) => ask(pathOf({ owner })),
    export: async (request, output) => pipeline((await gateway.route(pathOf(request))).body, output, { end: false }),
    import: (target, body) => ask(pathOf(target), { method: 'PUT', body, maxRedirects: 0 }),
    purge: (target) => ask(pathOf(target), { method: 'DELETE', maxRedirects: 0 }),
    close: () => gateway.close(),
  };
}

function pathOf({ namespace, owner, authors }: Partial<MemoryTarget> & { authors?: boolean }): string {
  const query = new URLSearchParams({ ...(owner && { owner }), ...(authors && { authors: 'true' }) });
  return `memory${namespace ? `/${encodeURIComponent(namespace)}` : ''}?${query.toString()}`;
}
