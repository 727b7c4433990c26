import MarkdownIt from 'markdown-it';

// Scores Markdown against labelled pages. It reads the Markdown with a real parser, as its users will.

export interface StructureTruth {
  code: string[];
  headings: string[];
  nav: string[];
}

const parser = new MarkdownIt({ html: true });

function wordsOf(text: string) {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

function phraseOf(text: string) {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;
}

function read(markdown: string) {
  const [texts, code, headings]: string[][] = [[], [], []];
  const tokens = parser.parse(markdown, {});
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'fence') code.push(token.content);
    const parts = token.children?.map(({ type, content }) =>
      type === 'text' || type === 'code_inline' ? content : '',
    );
    const text = parts?.join(' ') ?? token.content;
    if (tokens[index - 1]?.type === 'heading_open') headings.push(text);
    texts.push(text);
  }
  return { text: texts.join('\n'), code, headings };
}

/** How many of the wanted items were found, using each found item once. */
function overlap(wanted: string[], found: string[]) {
  const left = new Map<string, number>();
  for (const item of found) left.set(item, (left.get(item) ?? 0) + 1);
  return wanted.filter((item) => left.get(item) && left.set(item, left.get(item)! - 1)).length;
}

/** Bag-of-words F1, as the WCXB benchmark defines it. */
export function wordF1(markdown: string, truth: string) {
  const [found, wanted] = [wordsOf(read(markdown).text), wordsOf(truth)];
  return (2 * overlap(wanted, found)) / (found.length + wanted.length);
}

/** Code is the same if it differs only in blank lines, trailing space, tab width and a common indent. */
function comparable(code: string) {
  const spaced = code.replaceAll('\t', '    ').replaceAll('\u00a0', ' ').replaceAll('\u200b', '');
  const lines = spaced.split('\n').flatMap((line) => line.trimEnd() || []);
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}

function letters(text: string) {
  return phraseOf(text).replaceAll(' ', '');
}

/** How many of a page's code blocks, headings and navigation labels are in the Markdown. */
export function structureFound(markdown: string, truth: StructureTruth) {
  const { text, code, headings } = read(markdown);
  const phrase = phraseOf(text);
  return {
    code: overlap(truth.code.map(comparable), code.map(comparable)),
    headings: overlap(truth.headings.map(letters), headings.map(letters)),
    nav: truth.nav.filter((label) => phrase.includes(phraseOf(label))).length,
  };
}
