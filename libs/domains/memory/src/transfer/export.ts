import { DevtoolsError } from '@devtools/platform/errors';
import { Prisma } from '../generated/prisma/client.ts';
import type { Address } from '../graph/address.ts';
import type { Graphs } from '../graph/graphs.ts';
import { endNames, toRelation } from '../graph/relations.ts';
import { column, groupBy } from '../graph/rows.ts';
import type { Scope, Stamp } from '../graph/scope.ts';
import { entityLine, relationLine } from './format.ts';

const BATCH_ROWS = 500;
const CHUNK_BYTES = 256 * 1024;

/** The graph as it stood at one value of its namespace's clock. */
interface Snapshot {
  /** Selects the rows that existed then. */
  rows: Prisma.Sql;
  /** The columns of a stamp, after a comma, or nothing. */
  stamp: Prisma.Sql;
}

type Row<Fields> = Fields & Partial<Stamp>;
type BatchReader = (scope: Scope, snapshot: Snapshot, after: number) => Promise<{ key: number; line: string }[]>;

/** One snapshot as JSON Lines, entities first. It is read in short transactions, so a slow reader holds nobody up. */
export async function* exportLines(graphs: Graphs, address: Address, authors: boolean): AsyncGenerator<Uint8Array> {
  const { id, clock } = await graphs.read(address, async ({ namespace }) => namespace);
  const snapshot: Snapshot = {
    // `+ 0` keeps the planner from scanning by seq instead of looking an entity's rows up.
    rows: Prisma.sql`namespace_id = ${id} AND seq + 0 <= ${clock} AND deleted_seq NOT BETWEEN 1 AND ${clock}`,
    stamp: authors
      ? Prisma.sql`, written_at AS "writtenAt", author_id AS "authorId", author_name AS "authorName"`
      : Prisma.empty,
  };

  for (const readBatch of [entityLines, relationLines] satisfies BatchReader[]) {
    let after: number | undefined = id > 0 ? 0 : undefined;
    while (after !== undefined) {
      const from: number = after;
      const batch = await graphs.read(address, (scope) => {
        if (scope.namespace.id === id) return readBatch(scope, snapshot, from);
        throw new DevtoolsError('failed_precondition', 'The namespace was purged during the export.');
      });
      const bytes = Buffer.from(column(batch, 'line').join(''));
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
      after = batch[BATCH_ROWS - 1]?.key;
    }
  }
}

async function entityLines({ db }: Scope, snapshot: Snapshot, after: number): ReturnType<BatchReader> {
  const entities = await db.$queryRaw<Row<{ id: number; name: string; type: string }>[]>`
    SELECT id, name, type ${snapshot.stamp} FROM memory_entities
    WHERE ${snapshot.rows} AND id > ${after} ORDER BY id LIMIT ${BATCH_ROWS}`;
  const rows = await db.$queryRaw<Row<{ id: number; text: string }>[]>`
    SELECT q.id, o.text ${snapshot.stamp} FROM unnest(${column(entities, 'id')}::int[]) q(id), LATERAL (
      SELECT * FROM memory_observations WHERE ${snapshot.rows} AND entity_id = q.id OFFSET 0
    ) o
    ORDER BY o.seq`;
  const byEntity = groupBy(rows, (row) => row.id);
  return entities.map((entity) => {
    const observations = (byEntity.get(entity.id) ?? []).map((row) => ({ text: row.text, stamp: stampOf(row) }));
    return { key: entity.id, line: entityLine({ ...entity, observations, stamp: stampOf(entity) }) };
  });
}

async function relationLines(scope: Scope, snapshot: Snapshot, after: number): ReturnType<BatchReader> {
  const rows = await scope.db.$queryRaw<Row<{ seq: number; from: string; to: string; type: string }>[]>`
    SELECT seq, type, ${endNames(scope)} ${snapshot.stamp} FROM memory_relations r
    WHERE ${snapshot.rows} AND seq > ${after} ORDER BY seq LIMIT ${BATCH_ROWS}`;
  return rows.map((row) => ({ key: row.seq, line: relationLine({ ...toRelation(row), stamp: stampOf(row) }) }));
}

function stampOf({ writtenAt, authorId = '', authorName = '' }: Partial<Stamp>): Stamp | undefined {
  return writtenAt && { writtenAt, authorId, authorName };
}
