// Nothing in a sheet or a CSV file marks its header, so it is told from the rows around it.

type Kind = 'blank' | 'word' | 'year' | 'date' | 'number';

const MOST_TITLE_ROWS = 20;
const SAMPLE_ROWS = 200;
const COMPARED_ROWS = 5;
const PLACEHOLDER = /^(?:n\/?a|null|none|nan|tbd|[^\p{L}\p{N}]+)$/iu;

export function isNumeric(cell: string): boolean {
  return /\d/.test(cell) && !/\p{L}/u.test(cell);
}

export function countFilled(row: string[]): number {
  return row.reduce((count, cell) => (cell ? count + 1 : count), 0);
}

/** Words that stand over numbers. */
export function isHeaderOver(header: string[], next: string[]): boolean {
  const isWords = header.every((cell) => !isNumeric(cell) && !PLACEHOLDER.test(cell));
  return isWords && next.some((cell, column) => isNumeric(cell) && header[column]);
}

/** How many rows stand above the table. None of the rows is empty. */
export function countTitles(rows: string[][]): number {
  const width = Math.max(0, ...rows.slice(0, SAMPLE_ROWS).map(countFilled));
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const header = top.findIndex((row, index) => isHeaderOver(row, rows[index + 1] ?? []) && !isComment(row));
  if (header > 0 && isPreamble(top.slice(0, header), top[header] ?? [])) return header;

  const titles = Math.max(
    0,
    top.findIndex((row) => !isTitle(row, width)),
  );
  // Two names straight over the data are a header that names only some of the columns.
  const isShortHeader = titles > 0 && header === titles - 1 && countFilled(top[header] ?? []) > 1;
  return isShortHeader && isData(rows.slice(titles)) ? header : titles;
}

/** An export starts with comments, or with labels and their values, which end short of the header's last column. */
function isPreamble(rows: string[][], header: string[]): boolean {
  const width = countFilled(header);
  return rows.every((row) => isComment(row) || (row.findLastIndex(Boolean) + 1 < width && isUnbroken(row)));
}

function isComment([first = '']: string[]): boolean {
  return /^#\s*(?!of )\p{L}.* |^# (?!of )/u.test(first);
}

/** The names of groups of columns have gaps between them, or repeat where they were merged. */
function isUnbroken(row: string[]): boolean {
  return row.slice(0, countFilled(row)).every((cell, column) => cell && cell !== row[column - 1]);
}

/** One value, or a label and its value, above a wider table. A lone name over the last column is a header. */
function isTitle(row: string[], width: number): boolean {
  const filled = countFilled(row);
  const first = row.findIndex(Boolean);
  if (filled === 1) return width > 2 || (width === 2 && first === 0);
  return filled === 2 && width >= 4 && Boolean(row[first + 1]) && first === 0;
}

/** Whether the first row is a record like those below it, so that the table has no header. */
export function isData([first = [], ...rest]: string[][]): boolean {
  const numbers = first.filter(isNumeric);
  if (numbers.length === 0) return false;
  const below = rest.slice(0, COMPARED_ROWS);
  if (!first[0] && below.length > 0 && below.every((row) => row[0])) return false;
  // Numbers can head columns, as years and sizes do, but then they are whole and rise.
  const rises = numbers.every((cell, index) => /^\d+$/.test(cell) && Number(cell) > Number(numbers[index - 1] ?? -1));
  if (numbers.length === countFilled(first)) return !(rises && numbers.every((cell) => cell.length === 4));
  if (below.length === 0 || (rises && numbers.length >= 3)) return false;
  return first.every((cell, column) =>
    fitsColumn(
      cell,
      below.map((row) => kindOf(row[column] ?? '')),
    ),
  );
}

function fitsColumn(cell: string, below: Kind[]): boolean {
  const kind = kindOf(cell);
  const given = below.filter((other) => other !== 'blank');
  if (kind === 'blank' || given.length === 0) return true;
  return given.includes(kind) || (kind === 'number' && given.includes('year'));
}

function kindOf(cell: string): Kind {
  if (!cell || PLACEHOLDER.test(cell)) return 'blank';
  if (!isNumeric(cell)) return 'word';
  if (/^(?:19|20)\d\d$/.test(cell)) return 'year';
  return /\d[-/:]\d|\d\.\d\d?\.\d/.test(cell) ? 'date' : 'number';
}
