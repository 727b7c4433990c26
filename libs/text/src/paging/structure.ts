import type { Span } from './long-text.ts';

export interface Heading extends Span {
  level: number;
  /** Without link targets, escapes and emphasis. */
  title: string;
}

/** The headings and fenced code of a Markdown text, each in order. */
export interface Structure {
  headings: Heading[];
  fences: Span[];
}

const LANDMARK =
  /^(?:(?:[ >]|[-*+] |\d{1,9}\. ){0,80}(?<fence>`{3,}|~{3,})(?<info>.*)|(?<hashes>#{1,6})[ \t](?<title>.*)|(?<underline>={3,}|-{3,})[ \t]*)$/gm;
const FRONT_MATTER = /^---\r?\n[\s\S]{0,10000}?\n---\r?\n/;
const MAX_TITLE_SOURCE = 1000;

export function scanStructure(markdown: string): Structure {
  const headings: Heading[] = [];
  const fences: Span[] = [];
  const bodyStart = FRONT_MATTER.exec(markdown)?.[0].length ?? 0;
  let open: { start: number; fence: string } | undefined;

  for (const match of markdown.matchAll(LANDMARK)) {
    const { fence, info = '', hashes, title = '', underline } = match.groups ?? {};
    const start = match.index;
    const end = start + match[0].length;
    if (start < bodyStart) continue;
    if (open) {
      if (!fence?.startsWith(open.fence) || info.trim()) continue;
      fences.push({ start: open.start, end });
      open = undefined;
    } else if (fence) {
      if (!info.includes('`')) open = { start, fence };
    } else if (hashes) {
      headings.push({ level: hashes.length, title: plainTitle(title), start, end });
    } else if (underline) {
      const heading = underlinedHeading(markdown, start, end);
      if (heading && heading.start >= (headings.at(-1)?.end ?? 0)) headings.push(heading);
    }
  }
  if (open) fences.push({ start: open.start, end: markdown.length });
  return { headings, fences };
}

function underlinedHeading(markdown: string, underlineStart: number, end: number): Heading | undefined {
  if (underlineStart < 2) return undefined;
  const start = markdown.lastIndexOf('\n', underlineStart - 2) + 1;
  const line = markdown.slice(start, underlineStart);
  if (!/^[^\s>|`~=-]/.test(line)) return undefined;
  return { level: markdown[underlineStart] === '=' ? 1 : 2, title: plainTitle(line), start, end };
}

function plainTitle(source: string): string {
  return source
    .slice(0, MAX_TITLE_SOURCE)
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\\([!-/:-@[-`{-~])|\*\*|`| #+\s*$/g, '$1')
    .trim();
}

/** The last of some ordered spans that starts at or before an index; -1 if none does. */
export function indexAt(spans: Span[], index: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.start ?? Infinity) <= index) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
