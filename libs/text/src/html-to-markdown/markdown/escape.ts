// Escapes cost tokens and make text harder to read, so only what Markdown would misread is escaped.

const INLINE_SYNTAX = /[\\*_`[\]<&~]/;
const MISREAD_INLINE =
  /\\(?=[!-/:-@[-`{-~]|$)|`|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\](?=[(:]|$)|<(?=[a-zA-Z/!?]|$)|&(?=#?\w{1,32};|#?\w{0,32}$)|~(?=~|$)|^~/gu;
const MISREAD_LINE_START = /^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|[-=][-= ]*$|[|:-][|: -]*-[|: -]*$)/;
const LIST_NUMBER = /^(\d{1,9})([.)])(?= |$)/;

export function escapeText(text: string, inLink: boolean): string {
  if (!INLINE_SYNTAX.test(text)) return text;
  const escaped = text.replace(MISREAD_INLINE, '\\$&');
  return inLink ? escaped.replace(/\\.|[[\]]/g, (match) => (match.length === 1 ? `\\${match}` : match)) : escaped;
}

/** Keeps a line of text from reading as a heading, list, quote, rule or table. */
export function escapeLineStart(line: string): string {
  if (line.charCodeAt(0) > 0x3e && line[0] !== '|') return line;
  return MISREAD_LINE_START.test(line.slice(0, 200)) ? `\\${line}` : line.replace(LIST_NUMBER, '$1\\$2');
}

/** A run of backticks longer than any in the code. */
function fenceFor(code: string, shortest: number): string {
  let length = shortest;
  if (code.includes('`')) for (const [run] of code.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

export function fenced(code: string, language = ''): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

export function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  const padding = code.startsWith('`') || code.endsWith('`') ? ' ' : '';
  return `${fence}${padding}${code}${padding}${fence}`;
}

// oxlint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\x0b\x0e-\x1f\x7f\u00ad\u200b\ufeff]/g;

export function stripUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, '');
}
