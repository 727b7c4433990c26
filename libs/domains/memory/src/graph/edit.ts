import type { Namespace } from '../generated/prisma/client.ts';
import { updateDictionary } from '../search/dictionary.ts';
import { IndexChanges } from '../search/index-changes.ts';
import { updatePostings } from '../search/postings.ts';
import type { Transaction } from '../storage/store.ts';
import type { Address } from './address.ts';
import type { Scope, Stamp } from './scope.ts';
import { Skips } from './skips.ts';

type Counter = 'clock' | 'lastEntityId' | 'entities' | 'observations' | 'relations';

export interface NewEvent {
  operation: 'delete_entities' | 'delete_observations' | 'delete_relations' | 'restore';
  entity: string;
  target?: string;
  fact: string;
}

/** One write to a namespace, under its lock. It gathers what the facts imply, and `finish` stores that. */
export class Edit implements Scope {
  readonly index = new IndexChanges();
  readonly skips = new Skips();
  /** Starts as `namespace` has them. */
  readonly counters: Record<Counter, number>;
  private readonly events: (NewEvent & { seq: number })[] = [];

  private constructor(
    readonly db: Transaction,
    readonly namespace: Namespace,
    readonly stamp: Stamp,
  ) {
    const { clock, lastEntityId, entities, observations, relations } = namespace;
    this.counters = { clock, lastEntityId, entities, observations, relations };
  }

  static async begin(db: Transaction, address: Address, author: { id: string; name: string }): Promise<Edit> {
    let namespace = await lockNamespace(db, address);
    while (!namespace) {
      await db.namespace.createMany({ data: address, skipDuplicates: true });
      namespace = await lockNamespace(db, address);
    }
    return new Edit(db, namespace, { writtenAt: new Date(), authorId: author.id, authorName: author.name });
  }

  /** The seq of the next fact. */
  tick(): number {
    return ++this.counters.clock;
  }

  /** Adds to the history, and returns the event's id. */
  record(event: NewEvent): number {
    const seq = this.tick();
    this.events.push({ ...event, seq });
    return seq;
  }

  /** Returns the namespace as this write leaves it. */
  async finish(): Promise<Scope> {
    const { db, namespace, counters, stamp } = this;
    const where = { id: namespace.id };
    if (counters.clock === 0) await db.namespace.deleteMany({ where });
    if (counters.clock === namespace.clock) return this;

    await updatePostings(this, this.index);
    await updateDictionary(this, this.index);
    if (this.events.length > 0) {
      await db.event.createMany({
        data: this.events.map((event) => ({ ...event, ...stamp, namespaceId: namespace.id })),
      });
    }
    await db.namespace.updateMany({ where, data: { ...counters, updatedAt: stamp.writtenAt } });
    return { db, namespace: { ...namespace, ...counters } };
  }
}

/** Waits for the namespace's other writers. Each holds this one lock and no other, so they cannot deadlock. */
export async function lockNamespace(db: Transaction, { owner, name }: Address): Promise<Namespace | undefined> {
  const [namespace] = await db.$queryRaw<Namespace[]>`
    SELECT id, owner, name, clock, last_entity_id AS "lastEntityId", entities, observations, relations,
      updated_at AS "updatedAt"
    FROM memory_namespaces WHERE owner = ${owner} AND name = ${name} FOR UPDATE`;
  return namespace;
}
