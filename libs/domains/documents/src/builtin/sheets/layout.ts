import { joinBlocks, paragraphOf } from '../../markdown/escape.ts';
import { textTable } from '../../markdown/table.ts';
import { countFilled, countTitles, isData, isHeaderOver, isNumeric } from './header.ts';

/** A table as a person laid it out: lines of title, then a header, then data. */
export interface LaidOutTable {
  titles: string[];
  /** Blank where the table has no header. */
  header: string[];
  rows: string[][];
  /** Those rows, counted from 1, with a value past the last cell that the header was written with. */
  overlong: number[];
}

/** Every table of a sheet. No value is dropped or renamed. */
export function tablesIn(grid: string[][]): LaidOutTable[] {
  return splitTables(grid).map(layOut);
}

/** Finds the real header beneath any titles, and drops empty rows and spacer columns. */
function layOut(grid: string[][]): LaidOutTable {
  const filled = grid.filter(isFilled);
  const start = countTitles(filled);
  const rows = withOneHeaderRow(withoutEmptyColumns(filled.slice(start)));
  const titles = filled.slice(0, start).map((row) => row.filter(Boolean).join(' '));
  const [first = []] = rows;
  const data = isData(rows) ? rows : rows.slice(1);
  const width = filled[start]?.length ?? 0;
  const overlong = filled
    .slice(filled.length - data.length)
    .flatMap((row, index) => (row.findLastIndex(Boolean) >= width ? [index + 1] : []));
  return { titles, header: data === rows ? first.map(() => '') : first, rows: data, overlong };
}

function isFilled(row: string[] = []): boolean {
  return row.some(Boolean);
}

/** A row of group names, merged or with gaps, above a full row of words that stand over numbers: one header in two rows. */
function withOneHeaderRow(rows: string[][]): string[][] {
  const [groups = [], names = [], data = []] = rows;
  const spanned = groups.filter((group, column) => column > 0 && (!group || group === groups[column - 1]));
  const isGrouped = spanned.length >= 2 || spanned.some(Boolean);
  const isFull = names.every((name, column) => name || (groups[column] && groups[column] !== groups[column - 1]));
  if (!isGrouped || !isFull || groups.some(isNumeric) || !isHeaderOver(names, data)) return rows;
  return [
    names.map((name, column) => [...new Set([groups[column], name])].filter(Boolean).join(' / ')),
    ...rows.slice(2),
  ];
}

function withoutEmptyColumns(rows: string[][]): string[][] {
  const isUsed: boolean[] = [];
  for (const row of rows) for (let column = 0; column < row.length; column++) if (row[column]) isUsed[column] = true;
  const used = Object.keys(isUsed).map(Number);
  const isDense = used.length === isUsed.length;
  return rows.map((row) => (isDense && row.length === used.length ? row : used.map((column) => row[column] ?? '')));
}

/** Cuts a sheet where, after an empty row, words stand over numbers again: the header of another table. */
function splitTables(grid: string[][]): string[][][] {
  const isDoubleSpaced = !grid.some((row, index) => isFilled(row) && isFilled(grid[index + 1]));
  if (isDoubleSpaced) return [grid];
  const filled = grid.filter(isFilled);
  const titles = new Set(filled.slice(0, countTitles(filled)));
  const tables: string[][][] = [[]];
  let hasNumbers = false;
  for (const [index, row] of grid.entries()) {
    const followsGap = isFilled(row) && !isFilled(grid[index - 1]);
    if (hasNumbers && followsGap && startsTable(grid.slice(index, index + 4))) {
      tables.push([]);
      hasNumbers = false;
    }
    hasNumbers ||= !titles.has(row) && countFilled(row) > 1 && row.some(isNumeric);
    tables.at(-1)?.push(row);
  }
  return tables;
}

function startsTable(rows: string[][]): boolean {
  const [header = [], next = []] = rows.filter((row) => countFilled(row) > 1);
  return isHeaderOver(header, next);
}

export function tableMarkdown({ titles, header, rows }: LaidOutTable): string {
  return joinBlocks([...titles.map(paragraphOf), textTable([header, ...rows])]);
}
