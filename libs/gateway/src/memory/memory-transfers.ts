import { MemoryService, type NamespaceSummary } from '@devtools/contracts/memory';
import type { CallContext } from '@devtools/platform/call';
import { type Client, ServiceDirectory } from '@devtools/platform/rpc';
import { Injectable } from '@nestjs/common';
import { Permissions } from '../catalog/index.ts';
import { type Arrival, Pipeline } from '../pipeline/index.ts';

export interface MemoryTarget {
  namespace: string;
  /** Another caller's id; for admins. */
  owner?: string;
}

export type NamespaceFacts = Omit<NamespaceSummary, '$typeName' | '$unknown'>;

export interface ImportReport {
  entities: number;
  observations: number;
  relations: number;
  problemCount: number;
  problems: { item: string; reason: string }[];
}

const TIMEOUT_MS = 3_600_000;

/** Each transfer does the work of these actions of the memory tool, so whoever is denied one of them is denied it. */
const ACTIONS = {
  list: ['list_namespaces'],
  export: ['read_graph'],
  import: ['create_entities', 'add_observations', 'create_relations'],
  purge: ['delete_entities', 'delete_observations', 'delete_relations'],
};

/** Whole namespaces in and out, for the `/memory` route and the `memory` command. */
@Injectable()
export class MemoryTransfers {
  private readonly memory: Client<typeof MemoryService>;

  constructor(
    private readonly pipeline: Pipeline,
    private readonly permissions: Permissions,
    services: ServiceDirectory,
  ) {
    this.memory = services.client(MemoryService);
  }

  list(arrival: Arrival, owner?: string): Promise<NamespaceFacts[]> {
    return this.run(arrival, 'list', { owner }, async (context) => {
      const all: NamespaceFacts[] = [];
      let cursor = '';
      do {
        const page = await this.memory.listNamespaces({ owner, paging: { cursor } }, context);
        all.push(...page.namespaces.map(factsOf));
        cursor = page.cursor;
      } while (cursor);
      return all;
    });
  }

  /** `send` gets the snapshot once it is allowed. */
  export(
    arrival: Arrival,
    request: MemoryTarget & { authors?: boolean },
    send: (chunks: AsyncIterable<Uint8Array>, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const { memory } = this;
    async function* chunks(context: CallContext): AsyncGenerator<Uint8Array> {
      for await (const { chunk } of memory.export(request, context)) yield chunk;
    }
    return this.run(arrival, 'export', request, (context) => send(chunks(context), context.signal));
  }

  import(arrival: Arrival, target: MemoryTarget, chunks: AsyncIterable<Uint8Array>): Promise<ImportReport> {
    async function* requests(): AsyncGenerator<Partial<MemoryTarget & { chunk: Uint8Array }>> {
      yield target;
      for await (const chunk of chunks) yield { chunk };
    }
    return this.run(arrival, 'import', target, async (context) => {
      const { entities, observations, relations, problemCount, problems } = await this.memory.import(
        requests(),
        context,
      );
      return {
        entities,
        observations,
        relations,
        problemCount,
        problems: problems.map(({ item, reason }) => ({ item, reason })),
      };
    });
  }

  /** Gives what the namespace held, or nothing if there was none. */
  purge(arrival: Arrival, target: MemoryTarget): Promise<{ purged?: NamespaceFacts }> {
    return this.run(arrival, 'purge', target, async (context) => {
      const { purged } = await this.memory.purge(target, context);
      return { purged: purged && factsOf(purged) };
    });
  }

  private run<Result>(
    arrival: Arrival,
    transfer: keyof typeof ACTIONS,
    input: object,
    work: (context: CallContext) => Promise<Result>,
  ): Promise<Result> {
    const names = ['memory'];
    const actions = ACTIONS[transfer];
    const action =
      actions.find((action) => !this.permissions.allows(arrival.peer.caller, { names, action })) ?? actions[0];
    const operation = {
      ...arrival,
      method: `memory/${transfer}`,
      names,
      action,
      arguments: input,
      timeoutMs: TIMEOUT_MS,
    };
    return this.pipeline.run(operation, work);
  }
}

function factsOf({ name, entities, observations, relations, updatedAt }: NamespaceSummary): NamespaceFacts {
  return { name, entities, observations, relations, updatedAt };
}
