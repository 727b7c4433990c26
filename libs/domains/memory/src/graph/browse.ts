import type { GraphPage, OpenNodesRequest, OpenNodesResponse } from '@devtools/contracts/memory';
import { DevtoolsError } from '@devtools/platform/errors';
import { entitiesById, entitiesByName, entitiesFrom, type EntityRow } from './entities.ts';
import { cleanLabel } from './facts.ts';
import { observationsOf } from './observations.ts';
import { PAGE_CHARACTERS, PAGE_FACTS, readCursor, sizeOf, writeCursor, type PageRequest } from './paging.ts';
import { neighboursOf, relationsOf, toRelation } from './relations.ts';
import { column, groupBy, type Plain } from './rows.ts';
import type { Scope } from './scope.ts';
import { Skips } from './skips.ts';

const MAX_NAMES = 1_000;
const MAX_WALK = 1_000;

interface Listing {
  /** The entities from the cursor on: one more than the limit, if there are more. */
  entities: EntityRow[];
  limit: number;
  /** The last observation and relation that earlier pages gave for the first entity. */
  after: number[];
  namesOnly?: boolean;
  /** For a walk, all of its entities. */
  walk?: number[];
}

/** The whole graph, oldest entity first. Each relation comes with its source. */
export async function readGraph(scope: Scope, page: PageRequest, namesOnly: boolean): Promise<Plain<GraphPage>> {
  const [firstId = 0, ...after] = readCursor(page.cursor, 3);
  const entities = await entitiesFrom(scope, firstId, page.limit + 1);
  return fillPage(scope, { entities, limit: page.limit, after: entities[0]?.id === firstId ? after : [], namesOnly });
}

/** The named entities and those up to `depth` relations away, nearest first, with every relation that touches them. */
export async function openNodes(
  scope: Scope,
  { names: input, depth, namesOnly }: Pick<OpenNodesRequest, 'names' | 'depth' | 'namesOnly'>,
  page: PageRequest,
): Promise<Plain<OpenNodesResponse>> {
  if (input.length > MAX_NAMES) throw new DevtoolsError('invalid_argument', `Open up to ${MAX_NAMES} names at a time.`);
  const [firstId, ...after] = readCursor(page.cursor, 3);
  const names = [...new Set(input.map(cleanLabel))];
  const known = await entitiesByName(scope, names);
  const skips = new Skips();
  for (const name of names) if (!known.has(name)) skips.unknownEntity(name, name);

  const named = names.flatMap((name) => known.get(name) ?? []);
  const walk = await walkFrom(scope, column(named, 'id'), depth, skips);
  // If the cursor's entity has gone meanwhile, starting over repeats some but misses nothing.
  const start = walk.indexOf(firstId ?? 0);
  const ids = walk.slice(Math.max(start, 0)).slice(0, page.limit + 1);
  const entities = depth > 0 ? await entitiesById(scope, ids) : named.filter(({ id }) => ids.includes(id));
  return {
    page: await fillPage(scope, { entities, limit: page.limit, after: start < 0 ? [] : after, walk, namesOnly }),
    skipped: page.cursor ? [] : await skips.withNearNames(scope),
  };
}

async function walkFrom(scope: Scope, start: number[], depth: number, skips: Skips): Promise<number[]> {
  const reached = [...start];
  let frontier = start;
  for (let step = 1; step <= depth && frontier.length > 0; step++) {
    const room = start.length + MAX_WALK - reached.length;
    frontier = await neighboursOf(scope, frontier, reached, room + 1);
    reached.push(...frontier.slice(0, room));
    if (frontier.length <= room) continue;
    skips.add(`depth ${step}`, `the walk stops after ${MAX_WALK} entities; open fewer names, or read_graph`);
    break;
  }
  return reached;
}

/** Lays out each entity, its observations and then its relations, until the page is full. */
async function fillPage(scope: Scope, listing: Listing): Promise<Plain<GraphPage>> {
  const { entities, limit, namesOnly, walk } = listing;
  let [lastObservation = 0, lastRelation = 0] = listing.after;
  const ids = namesOnly ? [] : column(entities.slice(0, limit), 'id');
  const observationRows = await observationsOf(scope, ids, { after: lastObservation, limit: PAGE_FACTS + 1 });
  const relationRows = await relationsOf(scope, ids, { after: lastRelation, limit: PAGE_FACTS + 1, listing: walk });
  const observations = groupBy(observationRows, ({ entityId }) => entityId);
  const relations = groupBy(relationRows, ({ anchorId }) => anchorId);

  const page: Plain<GraphPage> = { entities: [], relations: [], cursor: '' };
  let used = 0;
  let facts = 0;

  function fits(fact: unknown): boolean {
    used += sizeOf(fact);
    return ++facts === 1 || (used <= PAGE_CHARACTERS && facts <= PAGE_FACTS);
  }

  function stopAt(id: number): Plain<GraphPage> {
    return { ...page, cursor: writeCursor([id, lastObservation, lastRelation]) };
  }

  for (const [index, { id, name, type }] of entities.entries()) {
    const entity = { name, entityType: type, observations: [] as string[] };
    const texts = observations.get(id) ?? [];
    const links = (relations.get(id) ?? []).map((row) => ({ seq: row.seq, relation: toRelation(row) }));
    used += sizeOf(entity);
    if (index > 0) {
      lastObservation = lastRelation = 0;
      // Only a page's first entity is ever split.
      const size = sizeOf(column(texts, 'text')) + sizeOf(column(links, 'relation'));
      const isTooBig = used + size > PAGE_CHARACTERS || facts + texts.length + links.length > PAGE_FACTS;
      if (index === limit || isTooBig) return stopAt(id);
    }
    page.entities.push(entity);
    for (const { seq, text } of texts) {
      if (!fits(text)) return stopAt(id);
      entity.observations.push(text);
      lastObservation = seq;
    }
    for (const { seq, relation } of links) {
      if (!fits(relation)) return stopAt(id);
      page.relations.push(relation);
      lastRelation = seq;
    }
  }
  return page;
}
