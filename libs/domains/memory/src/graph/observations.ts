import { column } from './rows.ts';
import type { Scope, Stamp } from './scope.ts';
import { stampColumns } from './stamp-columns.ts';

export interface ObservationRow {
  entityId: number;
  seq: number;
  text: string;
}

interface Filter {
  /** Only observations with one of these texts. */
  texts?: string[];
  /** Where the first entity's observations start: after this seq. */
  after?: number;
  limit?: number;
}

/** In the order of `entityIds`, and then as they were written. */
export async function observationsOf(
  { db, namespace }: Scope,
  entityIds: number[],
  { texts, after = 0, limit }: Filter = {},
): Promise<ObservationRow[]> {
  if (entityIds.length === 0) return [];
  return db.$queryRaw<ObservationRow[]>`
    SELECT q.id AS "entityId", o.seq, o.text
    FROM unnest(${entityIds}::int[]) WITH ORDINALITY q(id, position), LATERAL (
      SELECT seq, text FROM memory_observations
      WHERE namespace_id = ${namespace.id} AND entity_id = q.id AND deleted_seq = 0 OFFSET 0
    ) o
    WHERE (q.position > 1 OR o.seq > ${after}) AND (${!texts} OR o.text = ANY(${texts ?? []}::text[]))
    ORDER BY q.position, o.seq LIMIT ${limit ?? null}`;
}

export async function insertObservations({ db, namespace }: Scope, rows: (ObservationRow & Stamp)[]): Promise<void> {
  if (rows.length === 0) return;
  await db.$executeRaw`
    INSERT INTO memory_observations (namespace_id, entity_id, text, seq, written_at, author_id, author_name)
    SELECT ${namespace.id}, * FROM unnest(
      ${column(rows, 'entityId')}::int[], ${column(rows, 'text')}::text[], ${stampColumns(rows)})`;
}
