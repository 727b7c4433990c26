import { BLOCK_TAGS, type Element, headingLevel } from '../html/index.ts';

/** A block's own text counts as prose from this length, and in part below it. */
const SENTENCE_LENGTH = 50;
/** A link longer than this is a card or a summary, not a label. */
const LONGEST_LABEL = 100;

/** Fills in the character counts of an element and of all that is left below it. */
export function measure(root: Element): void {
  measureElement(root, false);
}

/** Returns the characters that count towards the prose of the enclosing block. */
function measureElement(element: Element, inLink: boolean): number {
  const { tag } = element;
  const isLink = tag === 'a' && element.attributes.href !== undefined;
  let own = 0;
  let loose = 0;
  element.chars = element.linkChars = element.proseChars = element.codeChars = 0;
  for (const child of element.children) {
    if (typeof child === 'string') own += child.trim().length;
    else if (!child.removed) {
      loose += measureElement(child, inLink || isLink);
      element.chars += child.chars;
      element.linkChars += child.linkChars;
      element.proseChars += child.proseChars;
      element.codeChars += child.codeChars;
    }
  }
  element.chars += own;
  loose += own;
  if (inLink || isLink) element.linkChars += own;

  if (!BLOCK_TAGS.has(tag)) return isLink && loose < LONGEST_LABEL ? 0 : loose;
  if (tag === 'pre') {
    element.proseChars = element.codeChars = element.chars;
    element.linkChars = 0;
  } else if (loose > 0) {
    const isTerse = tag === 'td' || tag === 'th' || headingLevel(tag) > 0;
    const share = Math.min(1, Math.max(loose / SENTENCE_LENGTH, isTerse ? 0.5 : 0));
    element.proseChars += Math.floor(loose * share * (inLink ? 0.6 : 1));
  }
  return 0;
}
