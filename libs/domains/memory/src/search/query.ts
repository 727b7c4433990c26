import { STOP_WORDS, termOf } from './english.ts';
import { tokenize, type Token } from './words.ts';

const MAX_QUERY_WORDS = 64;

export interface QueryWord {
  word: string;
  term: string;
  /** An identifier's pieces run together. It is not corrected, because its pieces are. */
  joined: boolean;
}

/** The words of keywords or a question that are worth searching for, each term once. */
export function parseQuery(query: string): QueryWord[] {
  const tokens = tokenize(query);
  const telling = tokens.flatMap((token, index) =>
    wordsIn(token).filter(({ word }) => !STOP_WORDS.has(word) || looksLikeName(token, index)),
  );
  const words = telling.length > 0 ? telling : tokens.flatMap(wordsIn);
  return [...new Map(words.map((word) => [word.term, word])).values()].slice(0, MAX_QUERY_WORDS);
}

function wordsIn({ parts, whole }: Token): QueryWord[] {
  const words = parts.map((word) => ({ word, term: termOf(word), joined: false }));
  return whole ? [...words, { word: whole, term: termOf(whole), joined: true }] : words;
}

/** Tells IT, and Will in mid-sentence, from it and will. */
function looksLikeName({ text, parts }: Token, position: number): boolean {
  if (parts.length > 1) return false;
  if (/^(Will|Can|Do|An|So)['’]s$|^[A-Z]{2,3}$/.test(text)) return true;
  return position > 0 && /^[A-Z][a-z]+(['’]s)?$/.test(text);
}
