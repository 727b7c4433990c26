import type { Namespace } from '../generated/prisma/client.ts';
import type { Transaction } from '../storage/store.ts';

/**
 * A transaction and the one namespace that it may touch.
 *
 * Queries look keys up through `unnest(…), LATERAL (… LIMIT or OFFSET)`. That makes the planner probe the index once
 * for each key, where a join or `IN` would let it scan the namespace.
 */
export interface Scope {
  readonly db: Transaction;
  readonly namespace: Readonly<Namespace>;
}

/** Who wrote a fact, and when. */
export interface Stamp {
  writtenAt: Date;
  authorId: string;
  authorName: string;
}
