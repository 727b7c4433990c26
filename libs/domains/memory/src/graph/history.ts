import type { Event, HistoryResponse } from '@devtools/contracts/memory';
import { Prisma } from '../generated/prisma/client.ts';
import { idsEverNamed } from './entities.ts';
import { cleanLabel } from './facts.ts';
import { fitPage, readCursor, writeCursor, type PageRequest } from './paging.ts';
import { endNames, relationsEverOfAnchor } from './relations.ts';
import type { Plain } from './rows.ts';
import type { Scope } from './scope.ts';

type EventRow = Omit<Plain<Event>, 'at'> & { at: Date };

/** Writes come from the facts themselves; deletions and restores come from the events. */
export async function history(scope: Scope, entityName: string, page: PageRequest): Promise<Plain<HistoryResponse>> {
  const { db, namespace } = scope;
  const name = cleanLabel(entityName);
  const [before = namespace.clock + 1] = readCursor(page.cursor, 1);
  const from = name ? rowsOfEntities(scope, await idsEverNamed(scope, name)) : rowsOfNamespace(scope);
  const stamp = Prisma.sql`seq AS id, written_at AS at, author_id AS "authorId", author_name AS "authorName"`;
  const newest = Prisma.sql`seq < ${before} ORDER BY seq DESC LIMIT ${page.limit + 1}`;

  // A restored fact shows as its copy, not as the row that was deleted.
  const rows = await db.$queryRaw<EventRow[]>`
    SELECT ${stamp}, 'create_entities' AS operation, name AS entity, type AS fact, deleted_seq > 0 AS deleted
    FROM (SELECT * FROM (${from.entities}) e WHERE NOT restored AND ${newest}) e
    UNION ALL
    SELECT ${stamp}, 'add_observations',
      (SELECT name FROM memory_entities WHERE namespace_id = ${namespace.id} AND id = o.entity_id), text, deleted_seq > 0
    FROM (SELECT * FROM (${from.observations}) o WHERE NOT restored AND ${newest}) o
    UNION ALL
    SELECT ${stamp}, 'create_relations', "from", concat_ws(' ', "from", type, "to"), deleted_seq > 0
    FROM (SELECT *, ${endNames(scope)} FROM (SELECT * FROM (${from.relations}) r WHERE NOT restored AND ${newest}) r) r
    UNION ALL
    (SELECT ${stamp}, operation, entity, fact, false FROM memory_events
     WHERE namespace_id = ${namespace.id} AND ${name} IN ('', entity, target) AND ${newest})
    ORDER BY id DESC LIMIT ${page.limit + 1}`;

  const events = fitPage(
    rows.map((row) => ({ ...row, at: row.at.toISOString() })),
    page.limit,
  );
  const last = events.at(-1);
  return { events, cursor: last && events.length < rows.length ? writeCursor([last.id]) : '' };
}

type Sources = Record<'entities' | 'observations' | 'relations', Prisma.Sql>;

function rowsOfNamespace({ namespace }: Scope): Sources {
  return {
    entities: Prisma.sql`SELECT * FROM memory_entities WHERE namespace_id = ${namespace.id}`,
    observations: Prisma.sql`SELECT * FROM memory_observations WHERE namespace_id = ${namespace.id}`,
    relations: Prisma.sql`SELECT * FROM memory_relations WHERE namespace_id = ${namespace.id}`,
  };
}

function rowsOfEntities(scope: Scope, ids: number[]): Sources {
  const all = rowsOfNamespace(scope);

  function ofEach(rows: Prisma.Sql): Prisma.Sql {
    return Prisma.sql`SELECT found.* FROM unnest(${ids}::int[]) q(id), LATERAL (${rows} OFFSET 0) found`;
  }

  return {
    entities: ofEach(Prisma.sql`${all.entities} AND id = q.id`),
    observations: ofEach(Prisma.sql`${all.observations} AND entity_id = q.id`),
    relations: ofEach(relationsEverOfAnchor(scope)),
  };
}
