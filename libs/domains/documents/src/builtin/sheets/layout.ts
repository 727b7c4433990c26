import { joinBlocks, paragraphOf } from '../../markdown/escape.ts';
import { textTable } from '../../markdown/table.ts';

/** A table as a person laid it out: lines of title, then a header, then data. */
export interface LaidOutTable {
  titles: string[];
  /** Blank where the table has no header. */
  header: string[];
  rows: string[][];
}

const MOST_TITLE_ROWS = 20;
const SAMPLE_ROWS = 200;

export function isNumeric(cell: string): boolean {
  return /\d/.test(cell) && !/\p{L}/u.test(cell);
}

/** Finds the real header beneath any titles, and drops empty rows and spacer columns. No value is dropped or renamed. */
export function layOut(grid: string[][]): LaidOutTable {
  const filled = grid.filter((row) => row.some(Boolean));
  const width = Math.max(0, ...filled.slice(0, SAMPLE_ROWS).map(countFilled));
  const start = Math.max(
    0,
    filled.slice(0, MOST_TITLE_ROWS).findIndex((row) => !isTitle(row, width)),
  );
  const [first = [], ...rest] = withOneHeaderRow(withoutEmptyColumns(filled.slice(start)));
  const titles = filled.slice(0, start).map((row) => row.filter(Boolean).join(' '));
  return isData(first)
    ? { titles, header: first.map(() => ''), rows: [first, ...rest] }
    : { titles, header: first, rows: rest };
}

function countFilled(row: string[]): number {
  return row.reduce((count, cell) => (cell ? count + 1 : count), 0);
}

/** One value, or a label and its value, above a wider table. A lone name over the last column is a header. */
function isTitle(row: string[], width: number): boolean {
  const filled = countFilled(row);
  const first = row.findIndex(Boolean);
  if (filled === 1) return width > 2 || (width === 2 && first === 0);
  return filled === 2 && width >= 4 && Boolean(row[first + 1]) && first === 0;
}

/** Numbers can head columns, as years do, but then they rise and are whole. */
function isData(row: string[]): boolean {
  const cells = row.filter(Boolean);
  if (cells.length === 0 || !cells.every(isNumeric)) return false;
  return !cells.every((cell, index) => /^\d{4}$/.test(cell) && cell > (cells[index - 1] ?? ''));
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
export function splitTables(grid: string[][]): string[][][] {
  const tables: string[][][] = [[]];
  let hasNumbers = false;
  for (const [index, row] of grid.entries()) {
    if (
      hasNumbers &&
      row.some(Boolean) &&
      !grid[index - 1]?.some(Boolean) &&
      startsTable(grid.slice(index, index + 4))
    ) {
      tables.push([]);
      hasNumbers = false;
    }
    hasNumbers ||= countFilled(row) > 1 && row.some(isNumeric);
    tables.at(-1)?.push(row);
  }
  return tables;
}

function startsTable(rows: string[][]): boolean {
  const [header = [], next = []] = rows.filter((row) => countFilled(row) > 1);
  return isHeaderOver(header, next);
}

function isHeaderOver(header: string[], next: string[]): boolean {
  const isWords = header.every((cell) => !isNumeric(cell) && !/^(?:n\/?a|null|none|nan|tbd|\W+)$/i.test(cell));
  return isWords && next.some((cell, column) => isNumeric(cell) && header[column]);
}

export function tableMarkdown({ titles, header, rows }: LaidOutTable): string {
  return joinBlocks([...titles.map(paragraphOf), textTable([header, ...rows])]);
}
