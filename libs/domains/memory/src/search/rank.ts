import { LENGTH_TERM } from './index-changes.ts';
import { forEachPosting, type PostingBlock } from './posting-block.ts';

const SATURATION = 1.2;
/** Far below the textbook 0.75: an entity is long because much is known of it, not because it is wordy. */
const LENGTH_PENALTY = 0.15;

/** The terms that can stand for one word of a query, each with the share of a full match that it earns. */
export type Clause = ReadonlyMap<string, number>;

export interface Ranked {
  id: number;
  score: number;
}

export interface Ranking {
  best: Ranked[];
  /** For each clause, what each of its terms is worth: its share times its rarity. */
  worth: Clause[];
}

interface RankInput {
  clauses: Clause[];
  /** Entities that have this term come first. */
  nameTerm: string;
  postings: ReadonlyMap<string, PostingBlock[]>;
  lastEntityId: number;
  count: number;
}

/** BM25, times the square root of the number of query words that an entity matches. Ties go to the newer entity. */
export function rank({ clauses, nameTerm, postings, lastEntityId, count }: RankInput): Ranking {
  function scan(term: string, visit: (entityId: number, weight: number) => void): void {
    for (const block of postings.get(term) ?? []) forEachPosting(block, visit);
  }

  function frequencyOf(term: string): number {
    let frequency = 0;
    scan(term, () => frequency++);
    return frequency;
  }

  const size = lastEntityId + 1;
  const lengths = new Uint32Array(size);
  let entities = 0;
  let totalLength = 0;
  scan(LENGTH_TERM, (id, length) => {
    lengths[id] = length;
    totalLength += length;
    entities++;
  });
  const perWord = (SATURATION * LENGTH_PENALTY * entities) / totalLength;
  const worth = clauses.map((clause) => weigh(clause, entities, frequencyOf));

  const scores = new Float64Array(size);
  const matches = new Uint8Array(size);
  const lastClause = new Uint8Array(size);
  const bestInClause = new Float64Array(size);
  for (const [index, terms] of worth.entries()) {
    for (const [term, value] of terms) {
      // Only the best of a clause's terms counts, so that a word with many forms counts once.
      scan(term, (id, weight) => {
        if (lastClause[id] !== index + 1) {
          lastClause[id] = index + 1;
          bestInClause[id] = 0;
          matches[id] = (matches[id] ?? 0) + 1;
        }
        const damping = SATURATION * (1 - LENGTH_PENALTY) + perWord * (lengths[id] ?? 0);
        const score = (value * weight * (SATURATION + 1)) / (weight + damping);
        const gain = score - (bestInClause[id] ?? 0);
        if (gain <= 0) return;
        bestInClause[id] = score;
        scores[id] = (scores[id] ?? 0) + gain;
      });
    }
  }

  let top = 1;
  for (let id = 0; id < size; id++) {
    const score = (scores[id] ?? 0) * Math.sqrt(matches[id] ?? 0);
    scores[id] = score;
    if (score > top) top = score;
  }
  scan(nameTerm, (id) => (scores[id] = (scores[id] ?? 0) + top));
  return { best: highest(scores, count), worth };
}

/** A rare look-alike must not outrank the word itself, so it counts as no rarer than that word. */
function weigh(clause: Clause, entities: number, frequencyOf: (term: string) => number): Clause {
  const terms = [...clause].map(([term, share]) => ({ term, share, frequency: frequencyOf(term) }));
  const floor = terms.find(({ share }) => share === 1)?.frequency ?? 0;
  return new Map(
    terms.map(({ term, share, frequency }) => {
      const found = Math.max(frequency, floor);
      return [term, share * Math.log(1 + (entities - found + 0.5) / (found + 0.5))];
    }),
  );
}

function highest(scores: Float64Array, count: number): Ranked[] {
  let best: Ranked[] = [];
  let bar = 0;

  function keepBest(): void {
    best = best.sort((a, b) => b.score - a.score || b.id - a.id).slice(0, count);
    bar = best[count - 1]?.score ?? 0;
  }

  for (let id = scores.length - 1; id >= 0; id--) {
    const score = scores[id] ?? 0;
    if (score > bar && best.push({ id, score }) >= count * 2) keepBest();
  }
  keepBest();
  return best;
}
