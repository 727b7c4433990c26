import { type Element, find, findAll, headingLevel, isCell, type Node } from '../../html/index.ts';

const MAX_SPAN = 1000;
/** Spans may add this many empty cells for each real one. A table with more is not data. */
const MAX_FILL_RATIO = 10;
const LONGEST_DATA_CELL = 2000;
const LONGEST_LABEL = 60;

type Grid = (Element | undefined)[][];

/** The table as pipe rows; undefined if it only lays out a page, or holds what a row cannot. */
export function pipeTable(table: Element, renderCell: (cell: Element) => string): string | undefined {
  if (table.attributes.role === 'presentation' || find(table, needsOwnLines)) return undefined;
  const rows = rowsOf(table);
  if (!holdsData(table, rows)) return undefined;
  const grid = placeCells(rows);
  if (!grid) return undefined;

  const lines = grid
    .map((row) => Array.from(row, (cell) => (cell ? renderCell(cell).replaceAll('|', '\\|') : '')))
    .filter((row) => row.some(Boolean));
  const width = lines.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return '';
  const header = startsWithHeader(rows) ? (lines.shift() ?? []) : [];
  const isRagged = lines.length * width > MAX_FILL_RATIO * lines.reduce((sum, row) => sum + row.length, 0);
  return [
    pipeRow(header, width),
    `|${' --- |'.repeat(width)}`,
    ...lines.map((row) => pipeRow(row, isRagged ? row.length : width)),
  ].join('\n');
}

/** The cells of a plain table of data, each with the header of its column, for when they need lines of their own. */
export function labelledCells(table: Element): [header: Element, cell: Element][] | undefined {
  const rows = rowsOf(table);
  const [header = [], ...records] = rows;
  const hasShortHeader = header.length > 1 && header.every(({ tag, chars }) => tag === 'th' && chars < LONGEST_LABEL);
  const isEven = records.length > 0 && records.every((row) => row.length === header.length);
  if (!hasShortHeader || !isEven || !holdsData(table, rows)) return undefined;
  return records.flatMap((row) => row.map((cell, column): [Element, Element] => [header[column] ?? cell, cell]));
}

function rowsOf(table: Element): Element[][] {
  return findAll(table, ({ tag }) => tag === 'tr').map((row) => findAll(row, isCell));
}

function pipeRow(cells: string[], width: number): string {
  return `| ${cells.join(' | ')} |${' |'.repeat(width - Math.max(cells.length, 1))}`;
}

function needsOwnLines(element: Element): boolean {
  if (element.tag === 'table') return true;
  if (element.tag === 'pre') return hasLineBreak(element) || /line|gutter|code/i.test(element.parent?.className ?? '');
  return headingLevel(element.tag) > 0 && element.parent?.tag === 'td' && element.parent.chars > element.chars + 200;
}

function hasLineBreak(node: Node): boolean {
  return typeof node === 'string'
    ? node.trim().includes('\n') || node === '\n'
    : node.tag === 'br' || node.children.some(hasLineBreak);
}

function holdsData(table: Element, rows: Element[][]): boolean {
  const cells = rows.flat();
  // Text that strays outside the cells would be lost in a grid.
  const caption = find(table, ({ tag }) => tag === 'caption');
  if (cells.reduce((sum, cell) => sum + cell.chars, caption?.chars ?? 0) < table.chars) return false;
  if (cells.some(({ tag }) => tag === 'th')) return cells.length > 1;
  return rows.length > 1 && rows.some((row) => row.length > 1) && cells.every(({ chars }) => chars < LONGEST_DATA_CELL);
}

/** Only rows that each start with their own header cell leave the table without a header row. */
function startsWithHeader(rows: Element[][]): boolean {
  const [first = []] = rows;
  const labelsRows = first[0]?.tag === 'th' && first.slice(1).some(({ tag }) => tag === 'td');
  return !labelsRows || first[0]?.parent?.parent?.tag === 'thead';
}

/** Puts each cell in its column, leaving holes where an earlier cell spans. */
function placeCells(rows: Element[][]): Grid | undefined {
  let fillAllowed = MAX_SPAN + MAX_FILL_RATIO * rows.reduce((sum, row) => sum + row.length, 0);
  const coveredUntilRow: number[] = [];
  const grid: Grid = [];
  let lastGroup: Element | undefined;
  for (const [rowIndex, cells] of rows.entries()) {
    const row: Grid[number] = [];
    // No cell spans from one group of rows into the next.
    const rowGroup: Element | undefined = cells[0]?.parent?.parent ?? lastGroup;
    if (rowGroup !== lastGroup) coveredUntilRow.length = 0;
    lastGroup = rowGroup;
    let column = 0;
    for (const cell of cells) {
      const start = column;
      while ((coveredUntilRow[column] ?? 0) > rowIndex) column++;
      row[column] = cell;
      const { rowspan, colspan } = cell.attributes;
      const until = rowspan === '0' ? rows.length : rowIndex + span(rowspan);
      for (const end = column + span(colspan); column < end; column++) coveredUntilRow[column] = until;
      fillAllowed -= column - start - 1;
      if (fillAllowed < 0) return undefined;
    }
    grid.push(row);
  }
  return grid;
}

function span(value: string | undefined): number {
  return value === undefined ? 1 : Math.min(Math.max(Number.parseInt(value, 10) || 1, 1), MAX_SPAN);
}
