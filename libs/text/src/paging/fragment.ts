import { unescape } from 'node:querystring';
import type { Anchor, LongText, Span } from './long-text.ts';
import { type Heading, indexAt } from './structure.ts';

/** The section that a fragment names, with its subsections: by anchor, else by the words of a heading. */
export function findFragment(
  { text, anchors = [] }: LongText,
  headings: Heading[],
  fragment: string,
): Span | undefined {
  const name = unescape(fragment);
  const slug = slugOf(name);
  const exact = anchors.find(({ id }) => id === name || id === fragment);
  if (exact) return spanOfAnchor(exact, headings, text.length);
  if (!slug) return undefined;

  const position = findHeading(headings, name);
  if (position >= 0) return sectionAt(position, headings, text.length);
  // Sites that show users' Markdown prefix its ids, to keep them apart from their own.
  const similar = anchors.find(({ id }) => slugOf(id.replace(/^user-content-/, '')) === slug);
  return similar && spanOfAnchor(similar, headings, text.length);
}

function findHeading(headings: Heading[], name: string): number {
  const slugs = headings.map(({ title }) => slugOf(title));
  const first = slugs.indexOf(slugOf(name));
  if (first >= 0) return first;
  // Renderers number repeated headings: usage, usage-1, usage-2.
  const [, base = '', repeat] = /^(.+)-(\d+)$/.exec(name) ?? [];
  const wanted = slugOf(base);
  return slugs.flatMap((slug, position) => (slug === wanted ? [position] : []))[Number(repeat)] ?? -1;
}

function spanOfAnchor(anchor: Anchor, headings: Heading[], length: number): Span {
  const position = indexAt(headings, anchor.start);
  const heading = headings[position];
  if (heading && anchor.start < heading.end) {
    const section = sectionAt(position, headings, length);
    return { start: section.start, end: Math.max(section.end, anchor.end ?? 0) };
  }
  if (anchor.end === undefined) return { start: anchor.start, end: headings[position + 1]?.start ?? length };
  // An element that ends with a heading only introduces a section.
  const last = indexAt(headings, anchor.end - 1);
  const end = headings[last]?.end === anchor.end ? sectionAt(last, headings, length).end : anchor.end;
  return { start: anchor.start, end };
}

function sectionAt(position: number, headings: Heading[], length: number): Span {
  const { start = 0, level = 1 } = headings[position] ?? {};
  const next = headings.find((heading, index) => index > position && heading.level <= level);
  return { start, end: next?.start ?? length };
}

/** Only letters and digits, since every renderer treats punctuation in its own way. */
function slugOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
