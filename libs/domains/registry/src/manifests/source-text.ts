/** A string in either kind of quote. One left open ends with its line, so that it is scanned only once. */
export const QUOTED = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;

const C_STYLE = new RegExp(String.raw`"""[^]*?"""|${QUOTED.source}|(//.*|/\*[^]*?(?:\*/|$))`, 'g');
const HASH_STYLE = new RegExp(String.raw`${QUOTED.source}|(#.*|(?<!.)=begin[^]*?(?:\n=end|$))`, 'g');

/** Strings are matched too, so that the `//` of a URL is not taken for a comment. */
export function withoutComments(code: string, style: 'c' | 'hash'): string {
  return code.replaceAll(style === 'c' ? C_STYLE : HASH_STYLE, (match, comment?: string) => (comment ? '' : match));
}

const MAX_EXPANSIONS = 10;
const MAX_EXPANDED_LENGTH = 2_000;

/** Replaces each reference by its value, which may hold references in turn. Unknown ones stay as written. */
export function expand(text: string, reference: RegExp, valueOf: (...groups: string[]) => string | undefined): string {
  if (text.length > MAX_EXPANDED_LENGTH) return text;
  let result = text;
  for (let round = 0; round < MAX_EXPANSIONS; round++) {
    const next = result.replaceAll(reference, (whole, ...groups: string[]) => valueOf(...groups) ?? whole);
    if (next === result || next.length > MAX_EXPANDED_LENGTH) break;
    result = next;
  }
  return result;
}

/** Fills in `$NAME`, `${NAME}` and `${NAME:-default}`. */
export function expandShellVariables(text: string, variables: ReadonlyMap<string, string>): string {
  return expand(text, /\$\{(\w+)(?::?-([^{}]*))?\}|\$(\w+)/g, (braced, fallback, bare) => {
    return variables.get(braced ?? bare) ?? fallback;
  });
}
