import { entitiesById, type EntityRow } from '../graph/entities.ts';
import type { Scope } from '../graph/scope.ts';
import { interpret, type Interpretation } from './clauses.ts';
import { LENGTH_TERM, nameTerm } from './index-changes.ts';
import { readPostings } from './postings.ts';
import { parseQuery } from './query.ts';
import { rank, type Clause } from './rank.ts';
import { editDistance } from './spelling.ts';
import { squash } from './words.ts';

const NEAR_NAME_CANDIDATES = 30;
const NEAR_NAMES = 3;
/** The share of a name's letters that may differ. */
const NEAR_ENOUGH = 0.4;

export interface Matches {
  entities: (EntityRow & { score: number })[];
  worth: Clause[];
  corrections: Interpretation['corrections'];
}

interface Search {
  query: string;
  correctTypos: boolean;
  offset: number;
  count: number;
}

/** The entities that match a query best, from `offset` on. */
export async function findEntities(scope: Scope, { query, correctTypos, offset, count }: Search): Promise<Matches> {
  const { clauses, corrections } = await interpret(scope, parseQuery(query), correctTypos);
  const terms = new Set([LENGTH_TERM, nameTerm(query), ...clauses.flatMap((clause) => [...clause.keys()])]);
  const { best, worth } = rank({
    clauses,
    nameTerm: nameTerm(query),
    postings: await readPostings(scope, [...terms]),
    lastEntityId: scope.namespace.lastEntityId,
    count: offset + count,
  });
  const scores = new Map(best.slice(offset).map(({ id, score }) => [id, score]));
  const rows = await entitiesById(scope, [...scores.keys()]);
  return { entities: rows.map((row) => ({ ...row, score: scores.get(row.id) ?? 0 })), worth, corrections };
}

/** The existing names that someone who typed this one most likely meant. */
export async function findNearNames(scope: Scope, name: string): Promise<string[]> {
  const typed = squash(name);
  const search = { query: name, correctTypos: true, offset: 0, count: NEAR_NAME_CANDIDATES };
  const { entities } = await findEntities(scope, search);
  return entities
    .map((entity) => ({ name: entity.name, difference: difference(typed, squash(entity.name)) }))
    .filter((candidate) => candidate.difference <= NEAR_ENOUGH)
    .sort((a, b) => a.difference - b.difference)
    .slice(0, NEAR_NAMES)
    .map((candidate) => candidate.name);
}

function difference(a: string, b: string): number {
  const share = editDistance(a, b) / Math.max(a.length, b.length, 1);
  return a.includes(b) || b.includes(a) ? share * NEAR_ENOUGH : share;
}
