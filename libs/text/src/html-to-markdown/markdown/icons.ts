import { type Element, textOf } from '../../html/index.ts';
import { isAid, isHidden } from '../visibility.ts';
import { escapeText, stripUnprintable } from './escape.ts';

const TICK = /(?:^|[\s_-])(?:check|checkmark|tick)(?:$|[\s_-])/i;
const CROSS = /(?:^|[\s_-])(?:xmark|times|cross)(?:$|[\s_-])|(?:icon|lucide|bi)-x(?:$|\s)/i;

/** What the icon in a cell without text stands for. In a table of features, it is the whole answer. */
export function iconText(cell: Element): string {
  for (const child of cell.children) {
    if (typeof child === 'string' || isHidden(child)) continue;
    const meaning = meaningOf(child);
    const text = meaning ? escapeText(stripUnprintable(meaning).replace(/\s+/g, ' '), false) : iconText(child);
    if (text) return text;
  }
  return '';
}

function meaningOf(element: Element): string | undefined {
  const { tag, attributes, className } = element;
  if (tag === 'input' && attributes.type === 'checkbox') return attributes.checked === undefined ? '✗' : '✓';
  const label = (isAid(element) && textOf(element)) || attributes['aria-label']?.trim() || attributes.title?.trim();
  if (label || (tag !== 'svg' && tag !== 'i' && tag !== 'span')) return label;
  if (TICK.test(className)) return '✓';
  return CROSS.test(className) ? '✗' : undefined;
}
