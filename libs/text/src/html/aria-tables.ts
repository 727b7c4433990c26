import { tagSet } from './tags.ts';
import { type Element, findAll } from './tree.ts';

const TABLE_ROLES = tagSet('table grid treegrid');
const MEANINGLESS_TAGS = tagSet('div span');
const CELL_TAGS = new Map([
  ['columnheader', 'th'],
  ['rowheader', 'th'],
  ['cell', 'td'],
  ['gridcell', 'td'],
]);

export function isAriaTable({ tag, attributes }: Element): boolean {
  return tag === 'div' && TABLE_ROLES.has(attributes.role ?? '');
}

export function isAriaCell({ attributes }: Element): boolean {
  return CELL_TAGS.has(attributes.role ?? '');
}

/**
 * Gives a table that is built of `<div role>` the tags of a real one, if it has a header and even rows.
 * Any other may be a grid of cards, or have spans that would put a value under the wrong column.
 */
export function retagAriaTable(table: Element): void {
  const rows = findAll(table, (part) => part.attributes.role === 'row' || isAriaTable(part));
  const cells = rows.map((row) => (row.attributes.role === 'row' ? findAll(row, isAriaCell) : []));
  const [header = []] = cells;
  const isPlain =
    header.some(({ attributes }) => attributes.role === 'columnheader') &&
    cells.every(({ length }) => length === header.length) &&
    [...rows, ...cells.flat()].every(({ tag }) => MEANINGLESS_TAGS.has(tag));
  if (!isPlain) return;
  table.tag = 'table';
  for (const row of rows) row.tag = 'tr';
  for (const cell of cells.flat()) cell.tag = CELL_TAGS.get(cell.attributes.role ?? '') ?? cell.tag;
}
