import type { Hit, Relation, SearchNodesResponse } from '@devtools/contracts/memory';
import { DevtoolsError } from '@devtools/platform/errors';
import { observationsOf } from '../graph/observations.ts';
import { fitPage, PAGE_CHARACTERS, readCursor, sizeOf, writeCursor } from '../graph/paging.ts';
import { relationsAround, toRelation, type RelationRow } from '../graph/relations.ts';
import { column, groupBy, type Plain } from '../graph/rows.ts';
import type { Scope } from '../graph/scope.ts';
import { countSearch } from '../metrics.ts';
import { termOf } from './english.ts';
import { findEntities } from './find-entities.ts';
import type { Clause } from './rank.ts';
import { wordsOf } from './words.ts';

const MAX_QUERY_LENGTH = 10_000;
const OBSERVATIONS_PER_HIT = 10;
const RELATIONS_PER_HIT = 10;

interface SearchOptions {
  query: string;
  correctTypos: boolean;
  namesOnly: boolean;
  limit: number;
  cursor: string;
}

/** A page of hits, each with its best observations and the relations around it. */
export async function searchNodes(scope: Scope, options: SearchOptions): Promise<Plain<SearchNodesResponse>> {
  if (options.query.length > MAX_QUERY_LENGTH) {
    throw new DevtoolsError(
      'invalid_argument',
      `A query has up to ${MAX_QUERY_LENGTH} characters. Ask one thing at a time.`,
    );
  }
  const [offset = 0] = readCursor(options.cursor, 1);
  const { entities, worth, corrections } = await findEntities(scope, { ...options, offset, count: options.limit + 1 });
  const shown = entities.slice(0, options.limit);
  const ids = options.namesOnly ? [] : column(shown, 'id');
  const observations = groupBy(await observationsOf(scope, ids), ({ entityId }) => entityId);
  const around = groupBy(await relationsAround(scope, ids, RELATIONS_PER_HIT + 1), ({ anchorId }) => anchorId);

  const hits: Plain<Hit>[] = [];
  const relations = new Map<number, Plain<Relation>>();
  const share = PAGE_CHARACTERS / shown.length / 2;
  let used = 0;
  for (const { id, name, type, score } of shown) {
    const texts = bestFirst(column(observations.get(id) ?? [], 'text'), worth);
    const links = around.get(id) ?? [];
    const entity = { name, entityType: type, observations: fitPage(texts, OBSERVATIONS_PER_HIT, share) };
    const taken = fitPage(links, RELATIONS_PER_HIT, share, sizeOfRelation);
    const moreObservations = texts.length - entity.observations.length;
    const hit = { entity, score, moreObservations, moreRelations: taken.length < links.length };
    used += sizeOf(hit) + sizeOf(taken.map(toRelation));
    if (hits.length > 0 && used > PAGE_CHARACTERS) break;
    hits.push(hit);
    for (const row of taken) relations.set(row.seq, toRelation(row));
  }
  const outcome = corrections.length > 0 ? 'corrected' : 'found';
  countSearch(1, { outcome: hits.length > 0 ? outcome : 'empty' });
  const cursor = hits.length < entities.length ? writeCursor([offset + hits.length]) : '';
  return { hits, relations: [...relations.values()], corrections, cursor };
}

/** Those that match come first, best first; the rest keep their order. */
function bestFirst(texts: string[], worth: Clause[]): string[] {
  const known = new Map<string, string>();

  function score(text: string): number {
    const terms = wordsOf(text).map((word) => known.get(word) ?? remember(word));
    return worth.reduce(
      (sum, clause) => sum + terms.reduce((best, term) => Math.max(best, clause.get(term) ?? 0), 0),
      0,
    );
  }

  function remember(word: string): string {
    const term = termOf(word);
    known.set(word, term);
    return term;
  }

  const scored = texts.map((text) => ({ text, score: score(text) }));
  return scored.sort((a, b) => b.score - a.score).map(({ text }) => text);
}

function sizeOfRelation(row: RelationRow): number {
  return sizeOf(toRelation(row));
}
