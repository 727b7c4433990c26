import { column } from './rows.ts';
import type { Scope, Stamp } from './scope.ts';
import { stampColumns } from './stamp-columns.ts';

export interface EntityRow {
  id: number;
  name: string;
  type: string;
}

export async function entitiesByName({ db, namespace }: Scope, names: string[]): Promise<Map<string, EntityRow>> {
  if (names.length === 0) return new Map();
  const rows = await db.$queryRaw<EntityRow[]>`
    SELECT e.* FROM unnest(${[...new Set(names)]}::text[]) q(name), LATERAL (
      SELECT id, name, type FROM memory_entities
      WHERE namespace_id = ${namespace.id} AND name = q.name AND deleted_seq = 0 LIMIT 1
    ) e`;
  return new Map(rows.map((row) => [row.name, row]));
}

/** In the order of `ids`, deleted or not. */
export async function entitiesById({ db, namespace }: Scope, ids: number[]): Promise<EntityRow[]> {
  if (ids.length === 0) return [];
  return db.$queryRaw<EntityRow[]>`
    SELECT e.* FROM unnest(${ids}::int[]) WITH ORDINALITY q(id, position), LATERAL (
      SELECT id, name, type FROM memory_entities WHERE namespace_id = ${namespace.id} AND id = q.id LIMIT 1
    ) e
    ORDER BY q.position`;
}

/** Oldest first. `+ 0` keeps the planner off the index of names, after which it would sort the whole namespace. */
export function entitiesFrom({ db, namespace }: Scope, firstId: number, limit: number): Promise<EntityRow[]> {
  return db.$queryRaw`
    SELECT id, name, type FROM memory_entities
    WHERE namespace_id = ${namespace.id} AND id >= ${firstId} AND deleted_seq + 0 = 0 ORDER BY id LIMIT ${limit}`;
}

/** The ids of every entity that has had this name, deleted or not. */
export async function idsEverNamed({ db, namespace }: Scope, name: string): Promise<number[]> {
  const rows = await db.entity.findMany({ where: { namespaceId: namespace.id, name }, select: { id: true } });
  return column(rows, 'id');
}

export async function insertEntities(
  { db, namespace }: Scope,
  rows: (EntityRow & Stamp & { seq: number })[],
): Promise<void> {
  if (rows.length === 0) return;
  await db.$executeRaw`
    INSERT INTO memory_entities (namespace_id, id, name, type, seq, written_at, author_id, author_name)
    SELECT ${namespace.id}, * FROM unnest(
      ${column(rows, 'id')}::int[], ${column(rows, 'name')}::text[], ${column(rows, 'type')}::text[], ${stampColumns(rows)})`;
}
