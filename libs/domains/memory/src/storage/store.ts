import type { Prisma } from '../generated/prisma/client.ts';

export type Transaction = Prisma.TransactionClient;
export type Work<Result> = (transaction: Transaction) => Promise<Result>;

/** The database under memory: PostgreSQL or PGlite, with the same schema and the same SQL. */
export interface Store {
  /** Runs on one snapshot. */
  read<Result>(work: Work<Result>): Promise<Result>;
  /** Resolves only once the commit is on disk. */
  write<Result>(work: Work<Result>): Promise<Result>;
  /** Frees the space of deleted rows, where the database does not do so by itself. */
  reclaim(): Promise<void>;
  close(): Promise<void>;
}

/** Every query here is an index look-up or an ordered index scan, which the planner would doubt for lack of statistics. */
export const QUERY_SETTINGS = { enable_seqscan: 'off', enable_bitmapscan: 'off', jit: 'off' };

/** Prisma's defaults of a few seconds are too short for a purge, and calls have deadlines of their own. */
export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 600_000 };
