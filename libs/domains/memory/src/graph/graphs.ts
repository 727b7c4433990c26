import type { ListNamespacesResponse, NamespaceSummary } from '@devtools/contracts/memory';
import type { CallContext } from '@devtools/platform/call';
import { secondsSince } from '@devtools/platform/telemetry';
import type { Namespace } from '../generated/prisma/client.ts';
import { countFacts, recordTransaction } from '../metrics.ts';
import type { Store } from '../storage/store.ts';
import { Turns } from '../storage/turns.ts';
import { displayName, type Address } from './address.ts';
import { Edit } from './edit.ts';
import type { Skip } from './facts.ts';
import { fitPage, readCursor, writeCursor, type PageRequest } from './paging.ts';
import type { Plain } from './rows.ts';
import type { Scope } from './scope.ts';

/** No row has this id, so a namespace that was never written reads as an empty one. */
const EMPTY = { id: 0, clock: 0, lastEntityId: 0, entities: 0, observations: 0, relations: 0, updatedAt: new Date(0) };

export type Writer = Pick<CallContext, 'caller' | 'signal'>;

/** Runs work on one namespace, in one transaction. */
export class Graphs {
  private readonly turns = new Turns();

  constructor(readonly store: Store) {}

  read<Result>(address: Address, work: (scope: Scope) => Promise<Result>): Promise<Result> {
    return timed('read', () =>
      this.store.read(async (db) => {
        const namespace = await db.namespace.findFirst({ where: address });
        return work({ db, namespace: namespace ?? { ...address, ...EMPTY } });
      }),
    );
  }

  async write<Result>(
    address: Address,
    { caller, signal }: Writer,
    work: (edit: Edit) => Promise<Result>,
  ): Promise<Result & { skipped: Skip[] }> {
    // Waiting here rather than at the row's lock leaves the pool's connections to other namespaces.
    const { edit, result, skipped } = await timed('write', () =>
      this.turns.take(JSON.stringify(address), () =>
        this.store.write(async (db) => {
          signal.throwIfAborted();
          const edit = await Edit.begin(db, address, caller);
          const result = await work(edit);
          return { edit, result, skipped: await edit.skips.withNearNames(await edit.finish()) };
        }),
      ),
    );
    countChanges(edit);
    return { ...result, skipped };
  }

  async list(owners: string[], page: PageRequest): Promise<Plain<ListNamespacesResponse>> {
    const [skip = 0] = readCursor(page.cursor, 1);
    const rows = await this.store.read((db) =>
      db.namespace.findMany({
        where: { owner: { in: owners } },
        orderBy: [{ owner: 'desc' }, { name: 'asc' }],
        skip,
        take: page.limit + 1,
      }),
    );
    const namespaces = fitPage(rows.map(summarize), page.limit);
    return { namespaces, cursor: namespaces.length < rows.length ? writeCursor([skip + namespaces.length]) : '' };
  }
}

async function timed<Result>(mode: 'read' | 'write', work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  try {
    return await work();
  } finally {
    recordTransaction(secondsSince(start), { mode });
  }
}

function countChanges({ namespace, counters }: Edit): void {
  for (const kind of ['entities', 'observations', 'relations'] as const) {
    const change = counters[kind] - namespace[kind];
    if (change !== 0) countFacts(Math.abs(change), { kind, change: change > 0 ? 'added' : 'deleted' });
  }
}

export function summarize(namespace: Namespace): Plain<NamespaceSummary> {
  const { entities, observations, relations, updatedAt } = namespace;
  return { name: displayName(namespace), entities, observations, relations, updatedAt: updatedAt.toISOString() };
}
