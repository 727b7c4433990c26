import { cutPoint } from './cut.ts';
import type { Span } from './long-text.ts';
import { fold, termPatterns } from './query-terms.ts';
import { type Heading, indexAt, type Structure } from './structure.ts';

interface Passage extends Span {
  heading?: Heading;
}

const PASSAGE_LENGTH = 3000;
const MAX_PASSAGES = 6;
/** A passage is kept if it scores at least this share of the best one. */
const RELATIVE_THRESHOLD = 0.55;
const HEADING_WEIGHT = 0.8;
const BM25 = { saturation: 1.2, lengthWeight: 0.4 };

/** The passages that best match a query, best first, each under its heading. Empty if none does. */
export function bestPassages(text: string, structure: Structure, query: string): string {
  const passages = splitPassages(text, structure);
  const scores = scorePassages(text, passages, termPatterns(query));
  const ranked = passages
    .map((passage, index) => ({ passage, score: scores[index] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_PASSAGES);
  const threshold = (ranked[0]?.score ?? 0) * RELATIVE_THRESHOLD;
  return ranked
    .filter(({ score }) => score >= threshold)
    .map(({ passage }) => withHeading(text, passage))
    .join('\n\n');
}

/** A passage is a section, or a part of a long one. A heading with no text of its own joins the next. */
function splitPassages(text: string, structure: Structure): Passage[] {
  const { headings, fences } = structure;
  const passages: Passage[] = [];
  let start = 0;
  for (const [index, heading] of [undefined, ...headings].entries()) {
    const sectionEnd = headings[index]?.start ?? text.length;
    if (sectionEnd < text.length && !text.slice(heading?.end ?? 0, sectionEnd).trim()) continue;
    while (start < sectionEnd) {
      const limit = start + PASSAGE_LENGTH;
      const cut = limit >= sectionEnd ? sectionEnd : cutPoint(text, { start, end: limit }, structure);
      const fenceEnd = fences[indexAt(fences, cut - 1)]?.end ?? 0;
      const end = fenceEnd > cut && fenceEnd - cut < 3 * PASSAGE_LENGTH ? fenceEnd : cut;
      passages.push({ start, end, heading });
      start = end;
    }
  }
  return passages;
}

/** BM25, with a bonus for each word that is also in the heading. */
function scorePassages(text: string, passages: Passage[], terms: RegExp[]): number[] {
  const bodies = passages.map(({ start, end }) => fold(text.slice(start, end).replace(/\]\([^\s()]+\)/g, ']')));
  const titles = passages.map(({ heading }) => fold(heading?.title ?? ''));
  const meanLength = bodies.reduce((sum, body) => sum + body.length, 0) / bodies.length;
  const weighted = terms.map((term) => {
    const counts = bodies.map((body) => body.match(term)?.length ?? 0);
    const holders = counts.filter(Boolean).length;
    return { term, counts, rarity: Math.log(1 + (bodies.length - holders + 0.5) / (holders + 0.5)) };
  });

  return bodies.map((body, index) => {
    const damping = BM25.saturation * (1 - BM25.lengthWeight + (BM25.lengthWeight * body.length) / meanLength);
    let score = 0;
    for (const { term, counts, rarity } of weighted) {
      const count = counts[index] ?? 0;
      const inHeading = titles[index]?.match(term) ? HEADING_WEIGHT : 0;
      score += rarity * (count / (count + damping) + inHeading);
    }
    return score;
  });
}

function withHeading(text: string, { start, end, heading }: Passage): string {
  const body = text
    .slice(start, end)
    .replace(/^[\r\n]+/, '')
    .trimEnd();
  if (heading && heading.start >= start) return body;
  if (heading) return `${'#'.repeat(heading.level)} ${heading.title} (continued)\n\n${body}`;
  return start === 0 ? body : `[…]\n\n${body}`;
}
