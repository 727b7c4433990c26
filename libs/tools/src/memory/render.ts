import type {
  Additions,
  Deletions,
  Entity,
  GraphPage,
  HistoryResponse,
  Relation,
  SearchNodesResponse,
  Skipped,
} from '@devtools/contracts/memory';
import { compactJson, type ContentBlock, fitRecords } from '@devtools/plugin-sdk';
import type { Skip } from './left-out.ts';

/** Each list of a write's result has its own room, so that a long one cannot crowd out what was skipped. */
const ROOM_FOR_LIST = 10_000;
const ROOM_FOR_SKIPPED = 6_000;

export function renderAdditions(added: Additions | undefined, unused: Skip[] = []): object {
  const { entities = [], observations = [], relations = [], skipped = [] } = added ?? {};
  const results = observations.map(({ entityName, contents }) => ({ entityName, addedObservations: contents }));
  return {
    ...listed('createdEntities', entities.map(renderEntity), ROOM_FOR_LIST),
    ...listed('results', results, ROOM_FOR_LIST),
    ...listed('createdRelations', relations.map(renderRelation), ROOM_FOR_LIST),
    ...renderSkipped([...unused, ...skipped]),
    timestamp: new Date().toISOString(),
  };
}

export function renderDeletions(deleted: Deletions | undefined, unused: Skip[]): object {
  const { entities = 0, observations = 0, relations = 0, ids = [], skipped = [] } = deleted ?? {};
  const counts = [
    counted(entities, 'entity', 'entities'),
    counted(observations, 'observation', 'observations'),
    counted(relations, 'relation', 'relations'),
  ].flat();
  return {
    message: `Deleted ${counts.join(', ') || 'nothing'}.`,
    ...listed('restoreIds', ids, ROOM_FOR_LIST),
    ...renderSkipped([...unused, ...skipped]),
    timestamp: new Date().toISOString(),
  };
}

export function renderPage(page: GraphPage | undefined, skipped: Skipped[] = []): object {
  const { entities = [], relations = [], cursor } = page ?? {};
  return {
    entities: entities.map(renderEntity),
    relations: relations.map(renderRelation),
    ...renderSkipped(skipped),
    cursor,
    message: entities.length + skipped.length === 0 ? 'No entities.' : undefined,
  };
}

export function renderSearch({ hits, relations, corrections, cursor }: SearchNodesResponse): object {
  const entities = hits.map(({ entity, score, moreObservations, moreRelations }) => ({
    ...(entity && renderEntity(entity)),
    score: Number(score.toPrecision(3)),
    moreObservations: moreObservations || undefined,
    moreRelations: moreRelations || undefined,
  }));
  const isCut = hits.some((hit) => hit.moreObservations > 0 || hit.moreRelations);
  const hint = isCut ? 'open_nodes gives what was left out.' : undefined;
  return {
    entities,
    relations: relations.map(renderRelation),
    corrections:
      corrections.length > 0 ? Object.fromEntries(corrections.map(({ typed, used }) => [typed, used])) : undefined,
    cursor,
    message: hits.length === 0 ? 'Nothing matches.' : hint,
  };
}

/** A list has no place for a cursor, so that follows in a block of its own. */
export function renderHistory({ events, cursor }: HistoryResponse): ContentBlock[] {
  const records = events.map(({ id, at, authorName, operation, entity, fact, deleted }) => ({
    id,
    at,
    by: authorName,
    operation,
    entity,
    fact,
    deleted: deleted || undefined,
  }));
  return (cursor ? [records, { cursor }] : [records]).map((part) => ({ type: 'text', text: compactJson(part) }));
}

function renderEntity({ name, entityType, observations }: Entity): object {
  return { name, entityType, observations };
}

function renderRelation({ from, to, relationType }: Relation): object {
  return { from, to, relationType };
}

/** What is already there comes last, since nothing need be done about it. */
function renderSkipped(skipped: Skip[]): object {
  const sorted = skipped.toSorted(
    (a, b) => Number(a.reason === 'already there') - Number(b.reason === 'already there'),
  );
  return listed('skipped', sorted, ROOM_FOR_SKIPPED);
}

/** `{NAME: [...]}`, and `NAMENotShown` with a count if some do not fit. */
function listed(name: string, items: unknown[], room: number): object {
  return fitRecords(items, (kept, leftOut) => ({ [name]: kept, [`${name}NotShown`]: leftOut || undefined }), room);
}

function counted(count: number, one: string, many: string): string[] {
  return count === 0 ? [] : [`${count} ${count === 1 ? one : many}`];
}
