import type { Span } from './long-text.ts';
import { indexAt, type Structure } from './structure.ts';

/**
 * Where to end a piece that may fill `window`. In order of preference: between blocks, at a line, at a word,
 * between characters. A piece is at least half full, and never empty.
 */
export function cutPoint(text: string, window: Span, structure: Structure): number {
  if (window.end >= text.length) return text.length;
  const earliest = window.start + Math.ceil((window.end - window.start) / 2);
  const tail = text.slice(earliest, window.end);

  const blockStarts = Array.from(tail.matchAll(/\n\r?\n/g), (gap) => earliest + gap.index + gap[0].length);
  const blockStart = blockStarts.findLast((index) => separatesBlocks(index, structure));
  if (blockStart !== undefined) return blockStart;

  for (const separator of ['\n', ' ']) {
    const index = tail.lastIndexOf(separator);
    if (index >= 0) return earliest + index + 1;
  }
  if (!splitsCharacter(text, window.end)) return window.end;
  return window.end - 1 > window.start ? window.end - 1 : window.end + 1;
}

/** A blank line separates nothing inside code, or between a heading and its first block. */
function separatesBlocks(index: number, { fences, headings }: Structure): boolean {
  const fence = fences[indexAt(fences, index - 1)];
  if (fence && index < fence.end) return false;
  const heading = headings[indexAt(headings, index - 1)];
  return !heading || index > heading.end + '\r\n\r\n'.length;
}

export function splitsCharacter(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}
