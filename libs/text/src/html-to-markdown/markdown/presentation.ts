import type { Element } from '../../html/index.ts';
import type { Mark } from './inline-writer.ts';

// What tags and well-known class names say about how an element looks.

export const STRONG = { opener: '**', closer: '**' };
const EMPHASIS = { opener: '*', closer: '*' };
const STRUCK = { opener: '~~', closer: '~~' };
export const MARKS = new Map<string, Mark>([
  ['b', STRONG],
  ['strong', STRONG],
  ['i', EMPHASIS],
  ['em', EMPHASIS],
  ['s', STRUCK],
  ['del', STRUCK],
  ['strike', STRUCK],
  // Without these, ten cubed would read as 103.
  ['sup', { opener: '<sup>', closer: '</sup>' }],
  ['sub', { opener: '<sub>', closer: '</sub>' }],
]);
const SIGNATURE = /(?:^|\s)(?:sig|signature)(?:\s|$)/;
const BLOCK_CLASS = /(?:^|\s)(?:d-)?(?:block|flex)(?:\s|$)/;
const ROW_CLASS = /(?:^|\s)(?:d-)?(?:flex|grid)(?:\s|$)/;

/** The declaration that opens an entry of an API reference. */
export function isSignature({ tag, className }: Element): boolean {
  return tag === 'dt' && SIGNATURE.test(className);
}

/** Shown in a box of its own, so its text must not run into its neighbours'. */
export function standsApart({ tag, className, parent }: Element): boolean {
  return tag === 'button' || tag === 'label' || BLOCK_CLASS.test(className) || ROW_CLASS.test(parent?.className ?? '');
}
