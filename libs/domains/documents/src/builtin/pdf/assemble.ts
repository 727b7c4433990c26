import { joinBlocks } from '../../markdown/escape.ts';
import type { Piece } from './compose.ts';
import { runsOf } from './geometry.ts';

export interface ComposedPage {
  number: number;
  label?: string;
  height: number;
  pieces: Piece[];
}

const MARGIN = 0.08;

/** Joins pages. It drops only page numbers, and repeats of a line that is the same in the margin of most pages. */
export function assemble(pages: ComposedPage[], isWhole: boolean): { markdown: string; notes: string[] } {
  const counts = new Map<string, number>();
  for (const page of pages) {
    const lines = new Set(page.pieces.filter((piece) => isInMargin(piece, page)).map((piece) => piece.markdown));
    for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const seen = new Set<string>();
  let repeats = 0;

  function isKept(piece: Piece, page: ComposedPage): boolean {
    if (pages.length === 1 || !isInMargin(piece, page)) return true;
    if (isPageNumber(piece.markdown, page)) return false;
    const isRunning = (counts.get(piece.markdown) ?? 0) >= Math.max(3, pages.length / 2);
    const isRepeat = isRunning && seen.has(piece.markdown);
    seen.add(piece.markdown);
    if (isRepeat) repeats++;
    return !isRepeat;
  }

  const isMarked = pages.length > 1 || !isWhole;
  const markdown = joinBlocks(
    pages.flatMap((page) => {
      const kept = page.pieces.filter((piece) => isKept(piece, page));
      const blocks = runsOf(kept, (piece, last) => Boolean(piece.isListItem && last.isListItem));
      return [
        isMarked ? pageMark(page.number) : '',
        ...blocks.map((run) => run.map((piece) => piece.markdown).join('\n')),
      ];
    }),
  );
  return { markdown, notes: repeats ? ['Headers and footers that are the same on most pages are given once.'] : [] };
}

export function pageMark(number: number): string {
  return `<!-- page ${number} -->`;
}

function isInMargin({ box }: Piece, { height }: ComposedPage): boolean {
  return box.bottom < MARGIN * height || box.top > (1 - MARGIN) * height;
}

function isPageNumber(markdown: string, { number, label }: ComposedPage): boolean {
  const shown = /^[-–*\\ ]*(?:page )?(\w+)(?: ?(?:of|\/) ?\d+)?[-–* ]*$/i.exec(markdown)?.[1];
  return shown !== undefined && (shown === String(number) || shown === label);
}
