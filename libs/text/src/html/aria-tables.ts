import { tagSet } from './tags.ts';
import { childElements, type Element } from './tree.ts';

const TABLE_ROLES = tagSet('table grid treegrid');
const PART_TAGS = new Map([
  ['row', 'tr'],
  ['columnheader', 'th'],
  ['rowheader', 'th'],
  ['cell', 'td'],
  ['gridcell', 'td'],
]);

export function isAriaTable({ tag, attributes }: Element): boolean {
  return tag === 'div' && TABLE_ROLES.has(attributes.role ?? '');
}

/** Gives a table that is built of `<div role>` the tags of a real one. */
export function retagAriaTable(table: Element): void {
  function retagParts(parent: Element): void {
    for (const child of childElements(parent)) {
      if (child.tag === 'table' || isAriaTable(child)) continue;
      if (child.tag === 'div' || child.tag === 'span')
        child.tag = PART_TAGS.get(child.attributes.role ?? '') ?? child.tag;
      retagParts(child);
    }
  }
  retagParts(table);
  table.tag = 'table';
}
