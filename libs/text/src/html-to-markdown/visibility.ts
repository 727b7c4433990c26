import { BLOCK_TAGS, type Element, find, tagSet, textOf } from '../html/index.ts';

const UNSHOWN_TAGS = tagSet('title meta link base textarea object embed audio video canvas map rp annotation-xml');
const DORMANT_TAGS = tagSet('noscript template');
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden|u-hidden|invisible)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)/;
const FOR_SCREEN_READERS = /(?<!not-)sr-?only|screen-?reader|visually-?hidden|element-invisible|show-for-sr/i;
const FOLDED_AWAY = /\btabs?\b|tab-?(?:pane|item|content)|accordion|collaps|faq|answer|spoiler/i;
const PERMALINK_TEXT = /^(?:[#¶§🔗]|\u200b|permalink)?$/iu;

/**
 * Removes what a browser does not show, and puts back whatever else was removed. With `keepHidden`, what only
 * waits for a script to show it stays. Returns whether there is any such thing.
 */
export function removeUnseen(root: Element, keepHidden: boolean): boolean {
  let hasHidden = false;
  for (const child of root.children) {
    if (typeof child === 'string') continue;
    child.removed = UNSHOWN_TAGS.has(child.tag) || isAid(child);
    // Its id is what a fragment names, so only its text goes.
    if (isPermalink(child)) child.children.length = 0;
    if (child.removed || child.children.length === 0) continue;
    const hidden = isHidden(child);
    child.removed = hidden && !keepHidden;
    if (child.removed || removeUnseen(child, keepHidden) || hidden) hasHidden = true;
  }
  return hasHidden;
}

export function isHidden(element: Element): boolean {
  const { tag, attributes, className } = element;
  if (DORMANT_TAGS.has(tag)) return true;
  const isHiding =
    attributes.hidden !== undefined ||
    (attributes.style !== undefined && HIDING_STYLE.test(attributes.style)) ||
    (className !== '' && HIDING_CLASS.test(className) && !SHOWN_WHEN_WIDE.test(className));
  return isHiding && !isFoldedAway(element);
}

/** One click shows a tab, an answer or an example, and a formula's source is hidden behind its picture. */
function isFoldedAway({ tag, attributes, className, children, parent }: Element): boolean {
  if (attributes.role === 'tabpanel' || attributes.hidden === 'until-found') return true;
  if (FOLDED_AWAY.test(className) || /accordion|faq/i.test(parent?.className ?? '')) return true;
  return children.some((child) => typeof child !== 'string' && child.tag === (tag === 'div' ? 'pre' : 'math'));
}

/** An icon, or a label that only a screen reader speaks. */
export function isAid(element: Element): boolean {
  const { tag, className, attributes } = element;
  if (className.length > 5 && FOR_SCREEN_READERS.test(className)) return tag !== 'h1';
  if (attributes['aria-hidden'] !== 'true' || BLOCK_TAGS.has(tag)) return false;
  return !find(element, (child) => BLOCK_TAGS.has(child.tag));
}

/** The mark beside a heading that links to that heading. */
function isPermalink(element: Element): boolean {
  if (element.tag !== 'a' || !element.attributes.href?.includes('#')) return false;
  const isSmall =
    element.children.length < 4 && !find(element, (child) => child.tag === 'img' || BLOCK_TAGS.has(child.tag));
  return isSmall && PERMALINK_TEXT.test(textOf(element));
}
