import { DevtoolsError } from '@devtools/platform/errors';
import { Prisma, type Event } from '../generated/prisma/client.ts';
import { addEntities, addObservations, addRelations, type Added } from './add.ts';
import type { Edit } from './edit.ts';
import { entitiesByName, idsEverNamed } from './entities.ts';
import { UNDO_DAYS, undoCutoff } from './erase.ts';
import { endNames, relationsEverOfAnchor, toRelation } from './relations.ts';
import { column } from './rows.ts';
import type { Stamp } from './scope.ts';

type DeletedRelation = Stamp & { seq: number; from: string; to: string; type: string };

/**
 * Writes again what a deletion took, under its first author and date, merging it into whatever has been written since.
 * A relation whose other end is still deleted waits, and returns with that end.
 */
export async function restore(edit: Edit, id: number): Promise<Added> {
  const { db, namespace } = edit;
  const deletion = await findDeletion(edit, id);
  // `gt` lets the planner use the partial index of deleted rows.
  const where = { namespaceId: namespace.id, deletedSeq: { equals: id, gt: 0 }, restored: false };
  const entity = await db.entity.findFirst({ where });
  const rows = (await db.observation.findMany({ where })).sort((a, b) => a.seq - b.seq);
  const observations = rows.map((row) => ({ text: row.text, stamp: stampOf(row) }));
  const relations = await deletedRelations(edit, deletion, entity !== null);
  if (!entity && observations.length === 0 && relations.length === 0) {
    edit.skips.add(String(id), 'already restored');
    return {};
  }

  const ends = relations.flatMap(({ from, to }) => [from, to]);
  const present = await entitiesByName(edit, [deletion.entity, ...ends]);
  const missing = [deletion.entity, deletion.target].find((name) => name && !present.has(name));
  if (missing && deletion.operation !== 'delete_entities') {
    throw new DevtoolsError('failed_precondition', `"${missing}" has been deleted too. Restore it first: see history.`);
  }

  const name = deletion.entity;
  const added = entity
    ? await addEntities(edit, [{ name, type: entity.type, observations, stamp: stampOf(entity) }])
    : await addObservations(edit, observations.length > 0 ? [{ name, observations }] : []);
  const linked = await addRelations(
    edit,
    relations.map((row) => ({ ...toRelation(row), stamp: stampOf(row) })),
  );

  const whole = relations.filter((row) => [row.from, row.to].every((end) => present.has(end) || end === entity?.name));
  await db.entity.updateMany({ where, data: { restored: true } });
  await db.observation.updateMany({ where, data: { restored: true } });
  await db.$executeRaw`
    UPDATE memory_relations SET restored = true
    WHERE namespace_id = ${namespace.id} AND seq = ANY(${column(whole, 'seq')}::int[])`;
  if (entity || rows.length > 0 || whole.length > 0) {
    edit.record({ operation: 'restore', entity: name, target: deletion.target ?? undefined, fact: deletion.fact });
  }
  return { ...added, ...linked };
}

async function findDeletion({ db, namespace }: Edit, id: number): Promise<Event> {
  const event = await db.event.findUnique({ where: { namespaceId_seq: { namespaceId: namespace.id, seq: id } } });
  if (event && event.operation !== 'restore' && event.writtenAt > undoCutoff()) return event;
  throw new DevtoolsError(
    'not_found',
    `No deletion of the last ${UNDO_DAYS} days has the id ${id} in this namespace. history lists the ids.`,
  );
}

/** Those that the deletion took and, when an entity returns, those of its relations that went with another entity. */
async function deletedRelations(edit: Edit, deletion: Event, entityReturns: boolean): Promise<DeletedRelation[]> {
  const { db, namespace } = edit;
  const ids = entityReturns ? await idsEverNamed(edit, deletion.entity) : [];
  const columns = Prisma.sql`r.seq, r.type, ${endNames(edit)},
    r.written_at AS "writtenAt", r.author_id AS "authorId", r.author_name AS "authorName"`;
  return db.$queryRaw<DeletedRelation[]>`
    SELECT ${columns} FROM memory_relations r
    WHERE namespace_id = ${namespace.id} AND deleted_seq = ${deletion.seq} AND deleted_seq > 0 AND NOT restored
    UNION
    SELECT ${columns} FROM unnest(${ids}::int[]) q(id), LATERAL (${relationsEverOfAnchor(edit)}) r, LATERAL (
      SELECT * FROM memory_events WHERE namespace_id = ${namespace.id} AND seq = r.deleted_seq LIMIT 1
    ) cause, LATERAL (
      SELECT restored FROM memory_entities
      WHERE namespace_id = ${namespace.id} AND name = cause.entity AND deleted_seq = cause.seq LIMIT 1
    ) far
    WHERE NOT r.restored AND far.restored AND cause.written_at > ${undoCutoff().toISOString()}::text::timestamptz
    ORDER BY seq`;
}

function stampOf({ writtenAt, authorId, authorName }: Stamp): Stamp {
  return { writtenAt, authorId, authorName };
}
