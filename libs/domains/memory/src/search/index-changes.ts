import { termOf } from './english.ts';
import { squash, wordsOf } from './words.ts';

/** The postings of this term, which no word has, hold each entity's length. */
export const LENGTH_TERM = '';

const NAME_WEIGHT = 5;
/** An observation tends to start with its subject. */
const LEAD_WEIGHT = 2;

/** 1 when a fact is written, -1 when it is deleted. */
export type Sign = 1 | -1;

interface WordChange {
  term: string;
  uses: number;
  weights: Map<number, number>;
}

/** The term under which only the entities with this very name are found. */
export function nameTerm(name: string): string {
  return `=${squash(name)}`;
}

/** What a transaction changes in a namespace's search index, gathered so that it is written once. */
export class IndexChanges {
  /** By term, then by entity id. */
  readonly weights = new Map<string, Map<number, number>>();
  readonly words = new Map<string, WordChange>();

  entity(id: number, name: string, type: string, sign: Sign): void {
    // The numbers in a name, as in `step-3`, rarely say what it is about.
    for (const word of wordsOf(name)) this.word(id, word, /^\d+$/.test(word) ? 1 : NAME_WEIGHT, sign);
    for (const word of wordsOf(type)) this.word(id, word, 1, sign);
    add(this.weightsOf(nameTerm(name)), id, sign);
    add(this.weightsOf(LENGTH_TERM), id, sign);
  }

  observation(entityId: number, text: string, sign: Sign): void {
    const words = wordsOf(text);
    for (const [index, word] of words.entries()) this.word(entityId, word, index === 0 ? LEAD_WEIGHT : 1, sign);
    add(this.weightsOf(LENGTH_TERM), entityId, words.length * sign);
  }

  private word(entityId: number, word: string, weight: number, sign: Sign): void {
    let change = this.words.get(word);
    if (!change) {
      const term = termOf(word);
      change = { term, uses: 0, weights: this.weightsOf(term) };
      this.words.set(word, change);
    }
    change.uses += sign;
    add(change.weights, entityId, weight * sign);
  }

  private weightsOf(term: string): Map<number, number> {
    let weights = this.weights.get(term);
    if (!weights) this.weights.set(term, (weights = new Map()));
    return weights;
  }
}

function add(weights: Map<number, number>, entityId: number, amount: number): void {
  weights.set(entityId, (weights.get(entityId) ?? 0) + amount);
}
