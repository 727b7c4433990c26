/**
 * Splits text into the words that are indexed and searched. Deleting a fact subtracts the words that this file
 * finds in it, so a change here or in english.ts needs a migration that rebuilds the index.
 */

export interface Token {
  /** As written, without accents. */
  text: string;
  /** In lower case: the pieces of an identifier, the characters and pairs of unspaced script, or the one word. */
  parts: string[];
  /** An identifier's pieces run together, so that `auth-service` and `AuthService` meet. */
  whole?: string;
}

const MAX_WORD_LENGTH = 100;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUN = String.raw`[[\p{L}\p{N}\p{M}]--[${UNSPACED}\p{Variation_Selector}]]+`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]+)|\b[a-zA-Z](?:\+\+|#)|${RUN}(?:[\-_.:'’]+${RUN})*|\p{Emoji_Presentation}`,
  'gv',
);
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const CONTRACTION = /(?<=\p{L})(?:n['’]t|['’](?:s|d|m|re|ve|ll))$/iu;
// Separators, then the seams of getUser, HTTPServer (but not URLs) and INC4821.
const PART_BOUNDARY = /[-_.:'’]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\p{N})/u;
// Also the vowel marks of Hebrew and Arabic, which most writers leave out.
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]/g;
// Letters whose stroke or ligature Unicode does not decompose.
const FOLDED: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const [match, unspaced] of withoutAccents(text).matchAll(TOKEN)) {
    tokens.push(unspaced ? { text: match, parts: charactersAndPairs(match) } : splitIdentifier(match));
  }
  return tokens;
}

/** Every word that the text can be found by, once for each time that it occurs. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const { parts, whole } of tokenize(text)) {
    for (const part of parts) words.push(part);
    if (whole) words.push(whole);
  }
  return words;
}

/** A name without its case, accents, spaces and punctuation. */
export function squash(name: string): string {
  return fold(withoutAccents(name).replaceAll(/[\0\s\-_.,:;'’"`?!/()]+/g, ''));
}

function splitIdentifier(text: string): Token {
  if (PLAIN_WORD.test(text)) return { text, parts: [fold(text)] };
  const parts = text.replace(CONTRACTION, '').split(PART_BOUNDARY).filter(Boolean).map(fold);
  if (parts.length === 1) return { text, parts };
  // The dots of a version stay, or 1.12 would be 11.2, and its v goes.
  return { text, parts, whole: shorten(parts.join('.').replaceAll(/^v(?=\d+\.\d)|(?<!\d)\.|\.(?!\d)/g, '')) };
}

function charactersAndPairs(run: string): string[] {
  const characters = Array.from(run);
  return [...characters, ...characters.slice(1).map((second, index) => characters[index] + second)];
}

function withoutAccents(text: string): string {
  return /[^ -~\s]/.test(text) ? text.normalize('NFKD').replaceAll(ACCENTS, '').normalize('NFC') : text;
}

function fold(word: string): string {
  return shorten(word.toLowerCase().replaceAll(/[ßæœøłđıς]/g, (letter) => FOLDED[letter] ?? letter));
}

/** Cutting can leave half of a surrogate pair, which PostgreSQL would store as another character. */
function shorten(word: string): string {
  return word.length > MAX_WORD_LENGTH ? word.slice(0, MAX_WORD_LENGTH).replace(/\p{Cs}$/u, '') : word;
}
