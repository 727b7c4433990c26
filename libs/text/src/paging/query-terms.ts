const MAX_TERMS = 32;
const STOP_WORDS = new Set(
  'a an and are as at be by can do does for from how i in is it my of on or that the this to was what when where which why with you'.split(
    ' ',
  ),
);
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]+/gu;
const SHORTEST_PREFIX = 4;
/** Parts the words of `camelCase`. A word may start at it or run across it: "script" and "typescript" both find TypeScript. */
const SEAM = '\u200b';

/** Lower case without accents, with the words of `camelCase` set apart. */
export function fold(text: string): string {
  return text
    .replace(/[a-z](?=[A-Z])/g, `$&${SEAM}`)
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
}

/** One pattern for each word of a query, to be run on folded text. */
export function termPatterns(query: string): RegExp[] {
  const folded = fold(query);
  const words = folded.replace(UNSPACED, ' ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  const sources = [
    ...(telling.length > 0 ? telling : words).map(wordPattern),
    ...(folded.match(UNSPACED) ?? []).flatMap(characterPairs),
  ];
  return [...new Set(sources)].slice(0, MAX_TERMS).map((source) => new RegExp(source, 'g'));
}

/** A word matches whatever starts with its stem: "retries" finds "retry" and "retrying". */
function wordPattern(word: string): string {
  const stem = word.replace(/(?:ations?|ing|ie[sd]|e[sd]?|s|y)$/, '');
  if (stem.length >= SHORTEST_PREFIX) return `(?<![a-z0-9])${acrossSeams(stem)}`;
  const singular = word.length > 3 ? word.replace(/s$/, '') : word;
  return `(?<![a-z0-9])${acrossSeams(singular)}(?:e?[sd]|ing)?(?![a-z0-9])`;
}

function acrossSeams(word: string): string {
  return word.replace(/[a-z](?=[a-z])/g, `$&${SEAM}?`);
}

/** Scripts written without spaces are matched by overlapping pairs of characters. */
function characterPairs(run: string): string[] {
  const characters = Array.from(run);
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, index) => `${characters[index]}${character}`);
}
