import type { ParsedPage, Rect } from '@llamaindex/liteparse';

/** A rectangle in points, from the page's top left. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A word, or a run of words set close together. */
export interface Text extends Box {
  text: string;
}

export function boxOf({ x, y, width, height }: Rect): Box {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function around(boxes: Box[]): Box {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    all.left = Math.min(all.left, box.left);
    all.top = Math.min(all.top, box.top);
    all.right = Math.max(all.right, box.right);
    all.bottom = Math.max(all.bottom, box.bottom);
  }
  return all;
}

export function middleX(box: Box): number {
  return (box.left + box.right) / 2;
}

export function middleY(box: Box): number {
  return (box.top + box.bottom) / 2;
}

export function widthOf(box: Box): number {
  return box.right - box.left;
}

export function heightOf(box: Box): number {
  return box.bottom - box.top;
}

export function holds(outer: Box, inner: Box): boolean {
  const y = middleY(inner);
  return y >= outer.top && y <= outer.bottom && middleX(inner) >= outer.left && middleX(inner) <= outer.right;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function median(values: number[]): number {
  const [first = 0] = values;
  // Nearly every line is set in one size.
  if (values.every((value) => value === first)) return first;
  return new Float64Array(values).sort()[values.length >> 1] ?? 0;
}

/** The share of items that pass a test; 0 of none. */
export function share<T>(items: T[], test: (item: T) => boolean): number {
  return items.filter(test).length / (items.length || 1);
}

/** Cuts a list wherever an item does not continue the run before it. */
export function runsOf<T>(items: T[], continues: (item: T, last: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last !== undefined && continues(item, last, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

export function wordsOf(page: ParsedPage): Text[] {
  const words: Text[] = [];
  for (const item of page.textItems) {
    const parts = item.words?.length && !item.rotation ? item.words : [item];
    // Symbol fonts claim boxes twice as tall as their line.
    const tallest = parts.length > 1 ? 1.2 * median(parts.map((part) => part.height)) : Infinity;
    for (const { text, x, y, width, height } of parts) {
      const top = y + height - Math.min(height, tallest);
      if (text.trim()) words.push({ text: text.trim(), left: x, top, right: x + width, bottom: y + height });
    }
  }
  return words;
}

/** Words as lines from top to bottom, each from left to right. */
export function linesOf(words: Text[]): Text[][] {
  const tolerance = 0.4 * median(words.map(heightOf));
  const downwards = words.toSorted((a, b) => middleY(a) - middleY(b));
  return runsOf(
    downwards,
    (word, last, line) => middleY(word) - middleY(line[line.length >> 1] ?? last) < tolerance,
  ).map((line) => line.sort((a, b) => a.left - b.left));
}

/** Words in order as one text. Pieces that touch are one word that changed font. */
export function joined(words: Text[]): Text {
  let text = '';
  let last: Text | undefined;
  for (const word of words) {
    const touches = last && Math.abs(word.left - last.right) < 0.08 * heightOf(word) && word.top < last.bottom;
    text += !last || touches ? word.text : ` ${word.text}`;
    last = word;
  }
  const { left, top, right, bottom } = around(words);
  return { text, left, top, right, bottom };
}
