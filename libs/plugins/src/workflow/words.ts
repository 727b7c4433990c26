/** A word of what the user said, or a quoted phrase. */
export interface Word {
  text: string;
  /** As it was written, with its key, quotes and punctuation. */
  raw: string;
  /** In lower case; empty for a quoted phrase, which is never grammar. */
  plain: string;
  /** Of `key=text`. */
  key?: string;
  quoted: boolean;
  endsClause: boolean;
  /** It follows "not", "without" or "instead of" in its clause. */
  negated: boolean;
}

export function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

export const FILLER =
  wordSet(`a about after again all also am an and any anything are as at be because been before being
  but by can could did do does doing each else every for from get gets getting give got had has have help here how i i'd i'm
  i've if in instead into is it it's its just let let's lets like make me might my need needs no not now of on one onto or our
  ours over please should so some something than that that's the their them then there these they this those to too us use
  using via want wants was we we're were what what's when where whether which while why will with would you your`);

const WORD = /(?:([a-z_]\w*)=)?(?:"([^"]*)"|“([^”]*)”|`([^`]*)`|'([^']*)'(?!\w)|(\S+))([,.;:!?)]*)/gi;
const NEGATIONS = /^(not|without|never|except|dont|don't|shouldn't|than)$/;

export function wordsOf(statement: string): Word[] {
  const words: Word[] = [];
  for (const [raw, key, double, curly, backtick, single, bare, after] of statement.matchAll(WORD)) {
    const phrase = double ?? curly ?? backtick ?? single;
    const text = phrase ?? withoutPunctuation(bare ?? '');
    const quoted = phrase !== undefined;
    const endsClause = quoted ? after !== '' : !bare?.replace(/:$/, '').endsWith(text);
    const plain = quoted ? '' : text.toLowerCase().replaceAll('’', "'");
    words.push({ text, raw, plain, key, quoted, endsClause, negated: plain !== 'but' && negatesNext(words) });
  }
  return words;
}

function withoutPunctuation(word: string): string {
  return /^\.\.?$|\/\.{2,3}$/.test(word) ? word : word.replace(/^\(|(?<![,.;:!?)])[,.;:!?)]+$/g, '');
}

function negatesNext(words: Word[]): boolean {
  const last = words.at(-1);
  if (!last || last.endsClause) return false;
  return last.negated || NEGATIONS.test(last.plain) || (last.plain === 'of' && words.at(-2)?.plain === 'instead');
}
