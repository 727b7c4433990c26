import type { Scope } from '../graph/scope.ts';
import { findExtensions, findLookAlikes, type DictionaryWord } from './dictionary.ts';
import { STOP_WORDS } from './english.ts';
import type { QueryWord } from './query.ts';
import type { Clause } from './rank.ts';
import { closest, editDistance, isCorrectable } from './spelling.ts';

const RELATED_SHARE = 0.7;
const SHARE_LOST_TO_EDITS = 1.5;
const MIN_PREFIX = 4;
const MIN_UNKNOWN_PREFIX = 3;
const MIN_ROOT = 5;
const MAX_SUFFIX = 4;
const MAX_PARTIALS = 8;
/** Each costs a trigram search. */
const MAX_UNKNOWN_WORDS = 12;

export interface Interpretation {
  clauses: Clause[];
  corrections: { typed: string; used: string }[];
}

/** Finds what each word of a query can mean in a namespace: itself, a related word, a longer one, or a correction. */
export async function interpret(scope: Scope, words: QueryWord[], correctTypos: boolean): Promise<Interpretation> {
  const extensions = await findExtensions(scope, words);
  const unknown = words.filter((word) => !isKnown(word, extensions.get(word)));
  const doubtful = unknown.filter(({ word, joined }) => !joined && isCorrectable(word)).slice(0, MAX_UNKNOWN_WORDS);
  const lookAlikes = await findLookAlikes(scope, doubtful, correctTypos);

  const result: Interpretation = { clauses: [], corrections: [] };
  for (const word of words) {
    const longer = extensions.get(word) ?? [];
    if (!unknown.includes(word)) {
      result.clauses.push(knownClause(word, longer));
      continue;
    }
    if (correctTypos && words.length > 1 && isMisspeltStopWord(word, lookAlikes.get(word) ?? [])) continue;
    const guesses = guess(word, longer, lookAlikes.get(word) ?? [], correctTypos);
    const terms = guesses.toReversed().map(({ term, share }) => [term, share] as const);
    result.clauses.push(new Map([...rootsOf(word), ...terms]));
    if (guesses[0] && !word.joined) result.corrections.push({ typed: word.word, used: guesses[0].word });
  }
  return result;
}

function isKnown({ term }: QueryWord, extensions: DictionaryWord[] = []): boolean {
  return extensions.some((entry) => entry.term === term);
}

/** The stemmer leaves some relatives apart, such as mentor and mentorship, so prefixes count in both directions. */
function knownClause(word: QueryWord, longer: DictionaryWord[]): Clause {
  const relatives = word.term.length >= MIN_PREFIX && isCorrectable(word.term) ? longer : [];
  return new Map([...rootsOf(word), ...relatives.map(({ term }) => [term, RELATED_SHARE] as const), [word.term, 1]]);
}

function rootsOf({ term, joined }: QueryWord): (readonly [string, number])[] {
  if (joined || !/^[a-z]+$/.test(term)) return [];
  const roots = Array.from({ length: MAX_SUFFIX }, (_, cut) => term.slice(0, -1 - cut));
  return roots.filter((root) => root.length >= MIN_ROOT).map((root) => [root, RELATED_SHARE]);
}

function isMisspeltStopWord({ word, joined }: QueryWord, lookAlikes: DictionaryWord[]): boolean {
  if (joined || !isCorrectable(word)) return false;
  const [best] = closest(word, lookAlikes);
  if (best) return STOP_WORDS.has(best.word);
  return word.length > MIN_PREFIX && [...STOP_WORDS].some((stopWord) => editDistance(word, stopWord) === 1);
}

/** Best first. */
function guess(
  { word }: QueryWord,
  longer: DictionaryWord[],
  lookAlikes: DictionaryWord[],
  correctTypos: boolean,
): (DictionaryWord & { share: number })[] {
  // A number is whole as it stands: 482 is not the start of 4821.
  const canBePartial = word.length >= MIN_UNKNOWN_PREFIX && !/\d$/.test(word);
  const partials = [...longer, ...lookAlikes]
    .filter((entry) => canBePartial && (entry.word.includes(word) || longer.includes(entry)))
    .sort((a, b) => Number(b.word.startsWith(word)) - Number(a.word.startsWith(word)) || b.uses - a.uses)
    .slice(0, MAX_PARTIALS)
    .map((entry) => ({ ...entry, share: RELATED_SHARE * (entry.word.includes(word) ? 1 : RELATED_SHARE) }));
  const corrections = (correctTypos ? closest(word, lookAlikes) : []).map((entry) => ({
    ...entry,
    share: 1 - (SHARE_LOST_TO_EDITS * entry.edits) / word.length,
  }));
  return [...corrections, ...partials].sort((a, b) => b.share - a.share);
}
