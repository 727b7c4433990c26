import type { Namespace } from '../generated/prisma/client.ts';
import type { Store, Transaction } from '../storage/store.ts';
import type { Address } from './address.ts';
import { lockNamespace } from './edit.ts';

export const UNDO_DAYS = 30;
const DAY_MS = 86_400_000;

/** Deletions made before this can no longer be undone. */
export function undoCutoff(): Date {
  return new Date(Date.now() - UNDO_DAYS * DAY_MS);
}

/** Erases a namespace with its history and its index, and returns what it was. */
export async function purge(db: Transaction, address: Address): Promise<Namespace | undefined> {
  const namespace = await lockNamespace(db, address);
  if (!namespace) return undefined;
  const where = { namespaceId: namespace.id };
  await db.entity.deleteMany({ where });
  await db.observation.deleteMany({ where });
  await db.relation.deleteMany({ where });
  await db.event.deleteMany({ where });
  await db.postingBlock.deleteMany({ where });
  await db.word.deleteMany({ where });
  await db.namespace.deleteMany({ where: { id: namespace.id } });
  return namespace;
}

/** Erases whatever was deleted too long ago to be restored, and returns how many deletions that was. */
export async function eraseExpired(store: Store): Promise<number> {
  const due = await store.read((db) =>
    db.event.groupBy({ by: 'namespaceId', where: { writtenAt: { lte: undoCutoff() } }, _max: { seq: true } }),
  );
  let erased = 0;
  for (const { namespaceId, _max } of due)
    erased += await store.write((db) => eraseUpTo(db, namespaceId, _max.seq ?? 0));
  return erased;
}

async function eraseUpTo(db: Transaction, namespaceId: number, seq: number): Promise<number> {
  await db.$executeRaw`SELECT FROM memory_namespaces WHERE id = ${namespaceId} FOR UPDATE`;
  const where = { namespaceId, deletedSeq: { gt: 0, lte: seq } };
  await db.entity.deleteMany({ where });
  await db.observation.deleteMany({ where });
  await db.relation.deleteMany({ where });
  const { count } = await db.event.deleteMany({ where: { namespaceId, seq: { lte: seq } } });
  return count;
}
