import { type Element, find, findAll, tagSet } from '../../html/index.ts';

const LIST_TAGS = tagSet('ul ol dl');
const BOX_TAGS = tagSet('div section');
const KEEPS_A_BOX = tagSet('h1 code table');
/** Above this share of links, a page is an index, and its links are its content. */
const INDEX_LINK_SHARE = 0.3;

/** Removes what is left of navigation inside the content: tables of contents, and boxes of links to other pages. */
export function removeLinkBoxes(container: Element): void {
  // In documentation, a box of links is usually a list of members or subpages.
  const isArticle = container.codeChars === 0 && container.linkChars < container.chars * INDEX_LINK_SHARE;

  function visit(parent: Element): void {
    for (const element of parent.children) {
      if (typeof element === 'string' || element.removed || element.linkChars === 0 || element.tag === 'table')
        continue;
      const isMostlyLinks = element.linkChars >= element.chars * 0.7;
      element.removed = isMostlyLinks && (isTableOfContents(element) || (isArticle && isLinkBox(element)));
      if (!element.removed) visit(element);
    }
  }
  visit(container);
}

function isTableOfContents(element: Element): boolean {
  if (!LIST_TAGS.has(element.tag) || element.parent?.tag === 'li') return false;
  const links = findAll(element, ({ tag }) => tag === 'a');
  return links.length > 2 && links.every(({ attributes }) => attributes.href?.startsWith('#'));
}

function isLinkBox(element: Element): boolean {
  return BOX_TAGS.has(element.tag) && !find(element, ({ tag }) => KEEPS_A_BOX.has(tag));
}
