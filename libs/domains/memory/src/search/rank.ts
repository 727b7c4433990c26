import { LENGTH_TERM } from './index-changes.ts';
import { decodePostings, type Postings } from './posting-block.ts';

const SATURATION = 1.2;
/** Far below the textbook 0.75: an entity is long because much is known of it, not because it is wordy. */
const LENGTH_PENALTY = 0.15;
const NO_POSTINGS = decodePostings([]);

/** The terms that can stand for one word of a query, each with the share of a full match that it earns. */
export type Clause = ReadonlyMap<string, number>;

interface Ranked {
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
  postings: ReadonlyMap<string, Postings>;
  lastEntityId: number;
  count: number;
}

/** BM25, times the square root of the number of query words that an entity matches. Ties go to the newer entity. */
export function rank({ clauses, nameTerm, postings, lastEntityId, count }: RankInput): Ranking {
  function postingsOf(term: string): Postings {
    return postings.get(term) ?? NO_POSTINGS;
  }

  const lengths = postingsOf(LENGTH_TERM);
  const worth = clauses.map((clause) => weigh(clause, lengths.ids.length, (term) => postingsOf(term).ids.length));
  const board = new Scoreboard(lastEntityId + 1, lengths);
  for (const terms of worth) {
    for (const [term, value] of terms) board.offer(postingsOf(term), value);
    for (const term of terms.keys()) board.collect(postingsOf(term));
  }
  return { best: highest(board.finish(postingsOf(nameTerm).ids), count), worth };
}

/** Arrays by entity id, in plain loops: a common word has a posting for nearly every entity. */
class Scoreboard {
  private readonly damping: Float32Array;
  private readonly offers: Float32Array;
  private readonly scores: Float32Array;
  private readonly matches: Uint8Array;

  constructor(size: number, { ids, weights: lengths }: Postings) {
    const damping = (this.damping = new Float32Array(size));
    this.offers = new Float32Array(size);
    this.scores = new Float32Array(size);
    this.matches = new Uint8Array(size);
    let total = 0;
    for (let index = 0; index < ids.length; index++) total += lengths[index] ?? 0;
    const perWord = (SATURATION * LENGTH_PENALTY * ids.length) / total;
    for (let index = 0; index < ids.length; index++) {
      damping[ids[index] ?? 0] = SATURATION * (1 - LENGTH_PENALTY) + perWord * (lengths[index] ?? 0);
    }
  }

  /** Only the best offer among a clause's terms counts, so that a word with many forms counts once. */
  offer({ ids, weights }: Postings, value: number): void {
    const { damping, offers } = this;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index] ?? 0;
      const weight = weights[index] ?? 0;
      const score = (value * weight * (SATURATION + 1)) / (weight + (damping[id] ?? 0));
      if (score > (offers[id] ?? 0)) offers[id] = score;
    }
  }

  collect({ ids }: Postings): void {
    const { offers, scores, matches } = this;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index] ?? 0;
      const offer = offers[id] ?? 0;
      if (offer === 0) continue;
      scores[id] = (scores[id] ?? 0) + offer;
      matches[id] = (matches[id] ?? 0) + 1;
      offers[id] = 0;
    }
  }

  /** The final scores, with those of `first` lifted above all the others. */
  finish(first: Int32Array): Float32Array {
    const { scores, matches } = this;
    let top = 1;
    for (let id = 0; id < scores.length; id++) {
      const score = (scores[id] ?? 0) * Math.sqrt(matches[id] ?? 0);
      scores[id] = score;
      if (score > top) top = score;
    }
    for (const id of first) scores[id] = (scores[id] ?? 0) + top;
    return scores;
  }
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

function highest(scores: Float32Array, count: number): Ranked[] {
  let best: Ranked[] = [];
  let bar = 0;
  for (let id = scores.length - 1; id >= 0; id--) {
    const score = scores[id] ?? 0;
    if (score <= bar || best.push({ id, score }) < count * 2) continue;
    best = best.sort(bestFirst).slice(0, count);
    bar = best.at(-1)?.score ?? 0;
  }
  return best.sort(bestFirst).slice(0, count);
}

function bestFirst(a: Ranked, b: Ranked): number {
  return b.score - a.score || b.id - a.id;
}
