import type { LayoutBlock, ParsedPage } from '@llamaindex/liteparse';
import { escapeInline } from '../../markdown/escape.ts';
import { boxOf, holds, share } from './geometry.ts';

/** How far most of a page's text is turned, as when a wide table is set sideways. */
export function turnOf({ textItems }: ParsedPage): 0 | 90 | 180 | 270 {
  const turns = [90, 180, 270] as const;
  return turns.find((angle) => share(textItems, ({ rotation }) => rotation === angle) > 0.5) ?? 0;
}

/** Turning a page breaks up the words that were upright, such as its header, so those come from the first reading. */
export function withUprightText(turned: ParsedPage, original: ParsedPage): ParsedPage {
  const turn = turnOf(original);
  const text = original.textItems.filter(({ rotation }) => rotation !== turn).map((item) => item.text);
  const broken = turned.textItems.filter(({ rotation }) => rotation).map(boxOf);
  const rest = (turned.blocks ?? []).filter(({ bbox }) => !bbox || !broken.some((item) => holds(boxOf(bbox), item)));
  const first: LayoutBlock = {
    kind: 'paragraph',
    text: escapeInline(text.join(' ')),
    bbox: { x: 0, y: 0, width: 0, height: 0 },
  };
  return { ...turned, textItems: turned.textItems.filter(({ rotation }) => !rotation), blocks: [first, ...rest] };
}
