import { median, runsOf, share } from '../geometry.ts';
import { isFigure, wordCount } from './phrases.ts';

/** Tells a table from the things that also line up: a frame of boxes, justified text, a lone row. */
export function isTable(rows: string[][]): boolean {
  const filled = rows.map((row) => new Set(row.filter(Boolean)).size);
  return filled.filter((count) => count >= 2).length >= 2 && share(rows.flat(), Boolean) >= 0.35 && !isBoxedText(rows);
}

/** Justified paragraphs and program listings have wide gaps too. */
function isBoxedText(rows: string[][]): boolean {
  const prose = share(rows, (row) =>
    row.some(
      (cell) =>
        wordCount(cell) >= 8 && row.filter((other) => other === cell || !other).length > Math.max(1, 0.7 * row.length),
    ),
  );
  return prose > 0.35 || share(rows, (row) => row.some((cell) => /[{}]$|\)\s*;$/.test(cell))) > 0.5;
}

/** A chart has an axis, numbers that fall by equal steps, with little of its own beside each. */
export function isChart(rows: string[][]): boolean {
  return columnsOf(rows).some((cells, column) => {
    const ticks = cells.flatMap((cell, row) =>
      /\d/.test(cell) && isFigure(cell) ? [{ row, value: valueOf(cell) }] : [],
    );
    const axis = runsOf(ticks, (tick, last, [first = last, second = tick]) => {
      const step = first.value - second.value;
      return step > 0 && Math.abs(last.value - tick.value - step) < step / 100;
    }).find((run) => run.length >= 4);
    if (!axis) return false;
    const beside = axis.flatMap(({ row }) => rows[row]?.toSpliced(column, 1) ?? []);
    const areYears = axis.every(({ value }) => value > 1800 && value < 2200);
    return !areYears && share(beside, Boolean) < 0.8;
  });
}

function valueOf(figure: string): number {
  return Number(figure.replace(/[^\d.-]/g, ''));
}

/** Columns of running text: every one is full of words, and its lines break in mid-sentence. */
export function isRunningText(rows: string[][]): boolean {
  const columns = columnsOf(rows).map((cells) => cells.filter(Boolean));
  return columns.every((cells) => median(cells.map(wordCount)) >= 4);
}

export function columnsOf(rows: string[][]): string[][] {
  return (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] ?? ''));
}
