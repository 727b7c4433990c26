import type { LayoutBlock, ParsedPage } from '@llamaindex/liteparse';
import { escapeInline } from '../../markdown/escape.ts';
import { textTable } from '../../markdown/table.ts';
import { blockMarkdown, looseMarkdown } from './blocks.ts';
import { around, type Box, boxOf, holds, middleY, overlaps, runsOf, type Text, wordsOf } from './geometry.ts';
import { findTables, type Table } from './tables/find-tables.ts';

/** A block of a page, in reading order. */
export interface Piece {
  markdown: string;
  box: Box;
  isListItem?: boolean;
}

interface Slot extends Piece {
  /** The block's words are written afresh, because a table took some of them. */
  isBroken: boolean;
  tables: Table[];
  loose: Text[];
}

/**
 * Puts the page's tables in their place among the parser's blocks. Every word ends up in a table, in a block
 * or in a paragraph of its own, since the parser's blocks leave some out.
 */
export function composePage(
  page: ParsedPage,
  figure?: (block: LayoutBlock) => string,
): { pieces: Piece[]; tables: Box[] } {
  const words = wordsOf(page);
  const tables = findTables(page, words);
  const inTables = new Set(tables.flatMap((table) => table.words));
  const slots = (page.blocks ?? []).flatMap((block): Slot[] => {
    if (!block.bbox || block.kind === 'rule') return [];
    const box = boxOf(block.bbox);
    const isFigure = block.kind === 'figure';
    const isBroken =
      !isFigure && tables.some((table) => overlaps(table.box, box) && table.words.some((word) => holds(box, word)));
    const markdown = isFigure ? figure?.(block) : !isBroken && blockMarkdown(block);
    return [
      {
        box,
        markdown: markdown || '',
        isListItem: block.kind === 'list_item',
        isBroken,
        tables: [],
        loose: [],
      },
    ];
  });
  const top: Slot = {
    box: { left: 0, right: page.width, top: -1, bottom: -1 },
    markdown: '',
    isBroken: false,
    tables: [],
    loose: [],
  };

  function slotFor(box: Box): Slot {
    return slots.find((slot) => slot.isBroken && overlaps(slot.box, box)) ?? nearestAbove(slots, box) ?? top;
  }
  for (const table of tables) slotFor(table.box).tables.push(table);
  const isWritten = writtenIn(slots);
  for (const word of words) if (!inTables.has(word) && !isWritten(word)) slotFor(word).loose.push(word);

  const pieces = [top, ...slots].flatMap((slot) => [slot, ...additionsOf(slot)]);
  return {
    pieces: [...pieces, ...formValues(page)].filter((piece) => piece.markdown),
    tables: tables.map((table) => table.box),
  };
}

function writtenIn(slots: Slot[]): (word: Text) => boolean {
  const letters = new Map<Slot, string>();
  function lettersIn(slot: Slot): string {
    if (!letters.has(slot)) letters.set(slot, lettersOf(slot.markdown.replace(/\]\([^)]*\)/g, '')));
    return letters.get(slot) ?? '';
  }
  return (word) =>
    slots.some(
      (slot) =>
        !slot.isBroken &&
        holds(slot.box, word) &&
        (slot.markdown.includes(word.text) || lettersIn(slot).includes(lettersOf(word.text))),
    );
}

function lettersOf(text: string): string {
  return text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');
}

function nearestAbove(slots: Slot[], box: Box): Slot | undefined {
  let nearest: Slot | undefined;
  for (const slot of slots) {
    const isAbove = slot.box.top <= middleY(box) && slot.box.left < box.right && slot.box.right > box.left;
    if (isAbove && (!nearest || slot.box.top > nearest.box.top)) nearest = slot;
  }
  return nearest ?? slots.findLast((slot) => slot.box.bottom <= box.top);
}

function additionsOf({ tables, loose }: Slot): Piece[] {
  function tablesAbove(word: Text): number {
    return tables.filter((table) => table.box.top < middleY(word)).length;
  }
  const groups = runsOf(
    loose.toSorted((a, b) => a.top - b.top),
    (word, last) => tablesAbove(word) === tablesAbove(last),
  );
  return [
    ...tables.map(({ box, rows }) => ({ box, markdown: textTable(rows) })),
    ...groups.map((group) => ({ box: around(group), markdown: looseMarkdown(group) })),
  ].sort((a, b) => a.box.top - b.box.top);
}

/** What was typed into a form is not part of the page's text. */
function formValues({ formFields = [], text, width, height }: ParsedPage): Piece[] {
  return formFields.flatMap(({ name = '', alternateName, value, checked }) => {
    const isMissing = checked ?? (value && value !== 'Off' && !text.includes(value));
    if (!isMissing) return [];
    const markdown = `- ${escapeInline(`${alternateName || name}: ${value || 'checked'}`.replace(/\s+/g, ' '))}`;
    return [{ markdown, box: { left: 0, top: 0, right: width, bottom: height }, isListItem: true }];
  });
}
