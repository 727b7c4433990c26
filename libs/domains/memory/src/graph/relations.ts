import type { Relation } from '@devtools/contracts/memory';
import { Prisma } from '../generated/prisma/client.ts';
import { column, type Plain } from './rows.ts';
import type { Scope, Stamp } from './scope.ts';
import { stampColumns } from './stamp-columns.ts';

export interface Link {
  sourceId: number;
  targetId: number;
  type: string;
}

/** A relation as seen from the entity at one of its ends, its anchor. */
export interface RelationRow {
  anchorId: number;
  seq: number;
  from: string;
  to: string;
  type: string;
}

export function toRelation({ from, to, type }: Pick<RelationRow, 'from' | 'to' | 'type'>): Plain<Relation> {
  return { from, to, relationType: type };
}

export function keyOfLink({ sourceId, targetId, type }: Link): string {
  return `${sourceId} ${targetId} ${type}`;
}

/** The seq of each link that exists, by its key. */
export async function findLinks({ db, namespace }: Scope, links: Link[]): Promise<Map<string, number>> {
  if (links.length === 0) return new Map();
  const rows = await db.$queryRaw<(Link & { seq: number })[]>`
    SELECT q.*, r.seq
    FROM unnest(${column(links, 'sourceId')}::int[], ${column(links, 'targetId')}::int[], ${column(links, 'type')}::text[])
      q("sourceId", "targetId", type), LATERAL (
      SELECT seq FROM memory_relations
      WHERE namespace_id = ${namespace.id} AND source_id = q."sourceId" AND target_id = q."targetId"
        AND type = q.type AND deleted_seq = 0 LIMIT 1
    ) r`;
  return new Map(rows.map((row) => [keyOfLink(row), row.seq]));
}

/** Up to `limit` relations of each entity: those between the entities first, and then the newest. */
export async function relationsAround(scope: Scope, ids: number[], limit: number): Promise<RelationRow[]> {
  if (ids.length === 0) return [];
  return scope.db.$queryRaw<RelationRow[]>`
    SELECT q.id AS "anchorId", r.seq, r.type, ${endNames(scope)}
    FROM unnest(${ids}::int[]) WITH ORDINALITY q(id, position), LATERAL (
      SELECT *, far_id = ANY(${ids}::int[]) AS inside FROM (${relationsOfAnchor(scope)}) r
      ORDER BY inside DESC, seq DESC LIMIT ${limit}
    ) r
    ORDER BY q.position, r.inside DESC, r.seq DESC`;
}

interface RelationPage {
  /** Where the first entity's relations start: after this seq. */
  after: number;
  limit: number;
  /**
   * Every entity of the listing, in order. A relation then goes with whichever of its ends is listed first.
   * Without this, it goes with its source. Either way, it is listed once.
   */
  listing?: number[];
}

/** In the order of `ids`, and then as they were written. */
export async function relationsOf(scope: Scope, ids: number[], page: RelationPage): Promise<RelationRow[]> {
  if (ids.length === 0) return [];
  const { listing } = page;
  const goesWithAnchor = listing
    ? Prisma.sql`coalesce(
        array_position(${listing}::int[], r.far_id) >= array_position(${listing}::int[], q.id), true)`
    : Prisma.sql`r.source_id = q.id`;
  return scope.db.$queryRaw<RelationRow[]>`
    SELECT r.id AS "anchorId", r.seq, r.type, ${endNames(scope)} FROM (
      SELECT q.*, r.* FROM unnest(${ids}::int[]) WITH ORDINALITY q(id, position), LATERAL (${relationsOfAnchor(scope)}) r
      WHERE (q.position > 1 OR r.seq > ${page.after}) AND ${goesWithAnchor}
      ORDER BY q.position, r.seq LIMIT ${page.limit}
    ) r
    ORDER BY r.position, r.seq`;
}

/** The entities one relation away from any of `ids`, oldest first, leaving out those already `seen`. */
export async function neighboursOf(scope: Scope, ids: number[], seen: number[], limit: number): Promise<number[]> {
  const rows = await scope.db.$queryRaw<{ id: number }[]>`
    SELECT DISTINCT r.far_id AS id FROM unnest(${ids}::int[]) q(id), LATERAL (${relationsOfAnchor(scope)}) r
    WHERE r.far_id <> ALL(${seen}::int[]) ORDER BY 1 LIMIT ${limit}`;
  return column(rows, 'id');
}

/** The seq of every relation that touches one of the entities. */
export async function relationsTouching(scope: Scope, ids: number[]): Promise<{ anchorId: number; seq: number }[]> {
  return scope.db.$queryRaw`
    SELECT q.id AS "anchorId", r.seq
    FROM unnest(${ids}::int[]) WITH ORDINALITY q(id, position), LATERAL (${relationsOfAnchor(scope)}) r
    ORDER BY q.position`;
}

export async function insertLinks({ db, namespace }: Scope, rows: (Link & Stamp & { seq: number })[]): Promise<void> {
  if (rows.length === 0) return;
  await db.$executeRaw`
    INSERT INTO memory_relations (namespace_id, source_id, target_id, type, seq, written_at, author_id, author_name)
    SELECT ${namespace.id}, * FROM unnest(${column(rows, 'sourceId')}::int[], ${column(rows, 'targetId')}::int[],
      ${column(rows, 'type')}::text[], ${stampColumns(rows)})`;
}

/** The columns "from" and "to" of the relation `r`. */
export function endNames({ namespace }: Scope): Prisma.Sql {
  return Prisma.sql`
    (SELECT name FROM memory_entities WHERE namespace_id = ${namespace.id} AND id = r.source_id) AS "from",
    (SELECT name FROM memory_entities WHERE namespace_id = ${namespace.id} AND id = r.target_id) AS "to"`;
}

/** The relations of the entity `q.id`, in both directions. Those that are deleted have a `deleted_seq`. */
export function relationsEverOfAnchor({ namespace }: Scope): Prisma.Sql {
  return Prisma.sql`
    (SELECT *, target_id AS far_id FROM memory_relations
     WHERE namespace_id = ${namespace.id} AND source_id = q.id OFFSET 0)
    UNION ALL
    (SELECT *, source_id FROM memory_relations
     WHERE namespace_id = ${namespace.id} AND target_id = q.id AND source_id <> q.id OFFSET 0)`;
}

function relationsOfAnchor(scope: Scope): Prisma.Sql {
  return Prisma.sql`SELECT * FROM (${relationsEverOfAnchor(scope)}) r WHERE deleted_seq = 0`;
}
