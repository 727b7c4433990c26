/**
 * Keeps text literal in Markdown. A character is escaped only where it could take effect,
 * since every backslash costs a token and gets in the way of a search.
 */
export function escapeInline(text: string): string {
  if (!/[\\*_`~<&\]]/.test(text)) return text;
  let escaped = text.replace(/\\(?=[!-/:-@[-`{-~]|$)|<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)/g, '\\$&');
  if (/\][(:]/.test(text)) escaped = escaped.replace(/[[\]]/g, '\\$&');
  for (const mark of '*`~') {
    if (text.indexOf(mark) !== text.lastIndexOf(mark)) escaped = escaped.replaceAll(mark, `\\${mark}`);
  }
  if (text.indexOf('_') === text.lastIndexOf('_')) return escaped;
  return escaped.replace(/(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\_');
}

/** Keeps lines that are already Markdown inside from opening a heading, list, quote or table. */
export function escapeLineStarts(markdown: string): string {
  return markdown
    .replace(/^[ \t]+/gm, '')
    .replace(/^(?:#{1,6}(?= |$)|[-+*](?= |$)|[>|]|[-=]+$)/gm, '\\$&')
    .replace(/^(\d{1,9})([.)])(?= |$)/gm, '$1\\$2');
}

export function paragraphOf(text: string): string {
  return escapeLineStarts(escapeInline(text));
}

export function fenced(code: string, language = ''): string {
  let fence = '```';
  for (const [run] of code.matchAll(/`{3,}/g)) if (run.length >= fence.length) fence = `${run}\``;
  return `${fence}${language}\n${code}\n${fence}`;
}

export function joinBlocks(blocks: string[]): string {
  return blocks.filter(Boolean).join('\n\n');
}
