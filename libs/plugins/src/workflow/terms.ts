import { stem } from 'porter2';
import { FILLER } from './words.ts';

/** Stems, each with how much it counts and the word that it came from. */
export type Terms = Map<string, { weight: number; word: string }>;

/** The parts of a path or an address say little about the task. */
const PART_OF_NAME = 0.3;
const TOKEN = /\.?[\p{L}\p{N}]+(?:(?:[-_.:/'@]|:\/\/)[\p{L}\p{N}]+)*/gu;
/** Ordinary English that would otherwise name a tool. */
const IDIOMS = /\bgo (?=back|to|through|ahead|over|on|into|wrong|away)\b|\bkind of\b/g;

/** Turns text into terms, under a catalogue's synonyms. */
export class Vocabulary {
  private readonly canonical = new Map<string, string>();

  constructor(synonyms: Record<string, string[]>) {
    for (const [word, others] of Object.entries(synonyms))
      for (const other of others) this.canonical.set(stem(other.toLowerCase()), stem(word.toLowerCase()));
  }

  termsOf(text: string): Terms {
    const terms: Terms = new Map();
    for (const [token] of text.toLowerCase().replaceAll('’', "'").replace(IDIOMS, ' ').matchAll(TOKEN)) {
      for (const [word, weight] of piecesOf(token)) {
        const term = this.canonical.get(stem(word)) ?? stem(word);
        if (!FILLER.has(word) && weight > (terms.get(term)?.weight ?? 0)) terms.set(term, { weight, word });
      }
    }
    return terms;
  }
}

function piecesOf(token: string): [word: string, weight: number][] {
  const isName = /[./:@]/.test(token);
  const parts = token.split(/[-_.:/@]+/).filter(Boolean);
  const extension = /\.[a-z]+$/.exec(token) ?? [];
  return [
    [token, 1],
    ...[...extension].map((word): [string, number] => [word, 1]),
    ...parts.map((word): [string, number] => [word, isName ? PART_OF_NAME : 1]),
  ];
}
