import type { LayoutBlock } from '@llamaindex/liteparse';
import { fenced, joinBlocks, paragraphOf } from '../../markdown/escape.ts';
import { heightOf, joined, linesOf, runsOf, type Text } from './geometry.ts';
import { columnsOf, isRunningText } from './tables/plausible.ts';

/** Bullets from symbol fonts, which the parser leaves inside a paragraph. */
const BULLET = /(?:^|\s)[•▪●\p{Co}\x80-\x9f]\s+/u;

/** One of the parser's blocks as Markdown. Its text arrives with emphasis and links already marked. */
export function blockMarkdown(block: LayoutBlock): string {
  const text = (block.text ?? '').replace(/(?<!\\)<(?=[A-Za-z/!])/g, '\\<');
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level ?? 1)} ${text}`;
    case 'list_item':
      return `${'  '.repeat(block.level ?? 0)}${markerOf(block)} ${text}`;
    case 'paragraph':
      return paragraph(text, block);
    case 'code':
    case 'grid_fallback':
      return fenced((block.lines ?? []).join('\n'));
    case 'table':
      return falseTable(cellsOf(block));
    default:
      return '';
  }
}

function markerOf({ ordered, marker = '' }: LayoutBlock): string {
  if (!ordered) return '-';
  return /^\d+[.)]$/.test(marker) ? marker : `- ${marker}`;
}

function paragraph(text: string, { bold, italic }: LayoutBlock): string {
  const [lead = '', ...items] = text.split(BULLET);
  if (items.length > 0 && !lead.trim()) return items.map((item) => `- ${item.trim()}`).join('\n');
  const mark = `${bold ? '**' : ''}${italic ? '*' : ''}`;
  return text.trim() && `${mark}${text.trim().replace(/^[#>|]/, '\\$&')}${mark}`;
}

function cellsOf({ header, rows = [] }: LayoutBlock): string[][] {
  return (header ? [header, ...rows] : rows).map((row) => row.map((cell) => cell.text));
}

/** What the parser took for a table and is none: columns of prose, or the labels of a chart. */
function falseTable(rows: string[][]): string {
  if (isRunningText(rows))
    return joinBlocks(columnsOf(rows).map((lines) => paragraphOf(lines.filter(Boolean).join(' '))));
  return paragraphOf(rows.map((row) => row.filter(Boolean).join(' ')).join('\n'));
}

/** Words that no block holds, as paragraphs. */
export function looseMarkdown(words: Text[]): string {
  const paragraphs = runsOf(linesOf(words).map(joined), (line, last) => line.top - last.bottom < 0.6 * heightOf(line));
  return joinBlocks(paragraphs.map((lines) => paragraphOf(lines.map((line) => line.text).join('\n'))));
}
