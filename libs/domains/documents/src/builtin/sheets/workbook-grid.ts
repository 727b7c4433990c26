import { DevtoolsError } from '@devtools/platform/errors';
import { type CellObject, utils, type WorkSheet } from '@e965/xlsx';
import { displayed } from './displayed.ts';

/** Rows times columns in use. Cells scattered along a diagonal would otherwise square a small file. */
const MOST_SLOTS = 20_000_000;

export interface SheetContent {
  grid: string[][];
  comments: string[];
}

/** A sheet's cells as displayed. Runs of empty rows become one, and empty columns none. */
export function contentOf(sheet: WorkSheet, date1904: boolean): SheetContent {
  const rows = new Map<number, string[]>();
  const columns = new Set<number>();
  const comments: string[] = [];
  // Both arrays are sparse, and a stray cell can make them a million long.
  for (const [r, cells] of Object.entries<CellObject[]>(sheet['!data'] ?? [])) {
    const row: string[] = [];
    for (const key of Object.keys(cells ?? [])) {
      const column = Number(key);
      const cell = cells[column];
      for (const { t } of cell?.c ?? []) comments.push(`${utils.encode_cell({ r: Number(r), c: column })}: ${t}`);
      const text = cell && displayed(cell, date1904);
      if (!text) continue;
      row[column] = text;
      columns.add(column);
    }
    if (row.length > 0) rows.set(Number(r), row);
  }
  if (rows.size * columns.size > MOST_SLOTS) {
    throw new DevtoolsError(
      'resource_exhausted',
      `A sheet of ${rows.size} rows by ${columns.size} columns is past the limit of 20 million cells.`,
    );
  }

  const used = [...columns].sort((a, b) => a - b);
  fillMerged(sheet, rows, used);
  const grid: string[][] = [];
  for (const [number, row] of rows) {
    if (!rows.has(number - 1)) grid.push([]);
    grid.push(used.map((column) => row[column] ?? ''));
  }
  return { grid, comments };
}

/** A merged cell's value goes in each cell that it covers, unless it is alone in its row: that is a title. */
function fillMerged(sheet: WorkSheet, rows: Map<number, string[]>, used: number[]): void {
  const numbers = [...rows.keys()];
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const top = rows.get(start.r);
    const value = top?.[start.c];
    if (!value || (start.c === used[0] && start.r === end.r && Object.keys(top).length === 1)) continue;
    const covered = used.filter((column) => column >= start.c && column <= end.c);
    for (let number = start.r; number <= Math.min(end.r, numbers.at(-1) ?? 0); number++) {
      const row = rows.get(number);
      if (row) for (const column of covered) row[column] ||= value;
    }
  }
}
