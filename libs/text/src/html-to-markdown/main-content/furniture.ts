import {
  BLOCK_TAGS,
  childElements,
  type Element,
  find,
  headingLevel,
  isCell,
  tagSet,
  textOf,
} from '../../html/index.ts';
import { addTo } from './groups.ts';
import type { NameReader } from './names.ts';

export interface Comments {
  sections: Element[];
  count: number;
}

const FURNITURE_TAGS = tagSet('nav footer aside dialog label form menu');
const CONTROLS = tagSet('button label');
const FURNITURE_ROLES = tagSet(
  'navigation banner contentinfo complementary search dialog alertdialog menu menubar toolbar tooltip',
);
const CALLOUT = /note|tip|warning|caution|callout|admonition|alert|info|aside--|quote|topic/i;
const CALLOUT_LABEL = /^\P{L}{0,4}(?:note|tip|hint|warning|caution|important|danger|deprecated)\b/iu;
/** These can outweigh a short page, and are still not what it is about. */
const NEVER_THE_SUBJECT = /consent|cookie|gdpr|dialog|contentinfo|(?:^| )(?:site-)?footer(?: |$)/;
/** API references use these names too, for text rather than for links. */
const AMBIGUOUS = /^(?:tags|actions|dropdown|recommended)$/;
/** Whatever they are called, elements with this share of the page's prose are not furniture. */
const BULK_SHARE = 0.6;

/** Removes menus, adverts, forms and the like, by their tags, roles and names. Readers' comments are only found. */
export function removeFurniture(root: Element, names: NameReader): Comments {
  const bulk = root.proseChars * BULK_SHARE;
  const comments: Comments = { sections: [], count: 0 };
  const removedByName = new Map<string, Element[]>();

  function visit(parent: Element, inArticle: boolean, inDataTable = false): void {
    let isSentence: boolean | undefined;
    let index = -1;
    for (const element of parent.children) {
      index++;
      if (typeof element === 'string' || element.removed || element.tag === 'pre' || element.tag === 'code') continue;
      // A column may be called "share" or "comments", and the others would shift if its cells went.
      if (isCell(element) && inDataTable) {
        visit(element, inArticle);
        continue;
      }
      const hint = names.hintOf(element);
      const isBlock = BLOCK_TAGS.has(element.tag);
      const isNamed =
        hint.furniture && fitsName(element, hint.furniture) && (isBlock || !(isSentence ??= hasSentence(parent)));
      const isNamedControl = CONTROLS.has(element.tag) && isInsideSentence(parent, index);
      const isMarked = !isNamedControl && isMarkedAsFurniture(element, inArticle);
      if (isNamed || isMarked) {
        const isCertain = NEVER_THE_SUBJECT.test(`${element.tag} ${element.attributes.role ?? ''} ${hint.names}`);
        element.removed = !holdsContent(element, isCertain ? Infinity : bulk);
        if (element.removed && !isMarked && !isCertain) addTo(removedByName, hint.furniture, element);
        if (element.removed) continue;
      }
      if (hint.isComment) comments.count++;
      if (hint.isCommentSection && isBlock && !headingLevel(element.tag)) comments.sections.push(element);
      visit(
        element,
        inArticle || isLandmark(element),
        element.tag === 'table' ? startsWithHeaderCell(element) : inDataTable,
      );
    }
  }

  visit(root, false);
  for (const alike of removedByName.values()) {
    if (alike.reduce((sum, { proseChars }) => sum + proseChars, 0) <= bulk) continue;
    for (const element of alike) element.removed = false;
  }
  return comments;
}

export function isMain({ tag, attributes }: Element): boolean {
  return tag === 'main' || attributes.role === 'main';
}

function isLandmark(element: Element): boolean {
  return isMain(element) || element.tag === 'article';
}

function isMarkedAsFurniture(element: Element, inArticle: boolean): boolean {
  const { tag, attributes, parent } = element;
  if (tag === 'aside' && inArticle && isCallout(element)) return false;
  if (tag === 'footer' && parent?.tag === 'blockquote') return false;
  if (tag === 'input') return attributes.type !== 'checkbox' || parent?.tag !== 'li';
  if (tag === 'img') return isIcon(element);
  if (tag === 'button' || attributes.role === 'button') return element.codeChars === 0 && !isDisclosure(element);
  if (isCodeLabel(element)) return true;
  if (isTabLabel(element)) return false;
  if (FURNITURE_TAGS.has(tag) || FURNITURE_ROLES.has(attributes.role ?? ''))
    return element.codeChars === 0 || tag === 'nav';
  if (tag !== 'header' || inArticle || parent?.tag === 'section') return false;
  return element.linkChars > element.chars / 2 || !find(element, (child) => headingLevel(child.tag) > 0);
}

/** By its name, or by its first word. */
function isCallout(aside: Element): boolean {
  if (CALLOUT.test(aside.className) || aside.attributes.role === 'note') return true;
  return CALLOUT_LABEL.test(openingText(aside));
}

function openingText(element: Element): string {
  const first = element.children.find((child) => (typeof child === 'string' ? child.trim() : child.chars > 0)) ?? '';
  return typeof first === 'string' ? first.trim() : openingText(first);
}

/** As in "Press <button>Save</button> to finish". */
function isInsideSentence({ children }: Element, index: number): boolean {
  return [children[index - 1], children[index + 1]].every((text) => typeof text === 'string' && /[\p{L}.]/u.test(text));
}

/** A table that lays out a page does not start with header cells. */
function startsWithHeaderCell(table: Element): boolean {
  return find(table, isCell)?.tag === 'th';
}

/** A small picture with nothing to say, or someone's portrait. */
function isIcon({ attributes, className, parent }: Element): boolean {
  if (/avatar/i.test(className)) return true;
  if (attributes.alt?.trim()) return false;
  const width = Number(attributes.width);
  return width < 100 || (attributes.alt !== undefined && !width && parent?.tag !== 'figure' && parent?.tag !== 'p');
}

function fitsName(element: Element, word: string): boolean {
  if (element.codeChars > 0 || headingLevel(element.tag) || isSectionOnSubject(element)) return false;
  return !AMBIGUOUS.test(word) || element.proseChars < element.chars / 2;
}

/** As in `<div id="pagination"><h2>Pagination</h2>`, followed by prose. */
function isSectionOnSubject(element: Element): boolean {
  if (!element.id || element.proseChars < element.chars / 2) return false;
  const heading = childElements(element).find(({ tag }) => headingLevel(tag));
  return heading !== undefined && textOf(heading).toLowerCase().replaceAll(' ', '-') === element.id.toLowerCase();
}

/** The name of the language, shown in a corner of a block of code. */
function isCodeLabel({ className, parent }: Element): boolean {
  return className === 'lang' && parent !== undefined && parent.codeChars > 0;
}

/** Every tab's content is kept, and only its label says which system or language it is for. */
function isTabLabel({ tag, className, parent }: Element): boolean {
  return tag === 'label' && /\btab(?:s|bed)?\b/.test(`${className} ${parent?.className ?? ''}`);
}

/** A button that opens a section holds its question or title. */
function isDisclosure(button: Element): boolean {
  if (button.parent && headingLevel(button.parent.tag)) return button.chars === button.parent.chars;
  if (button.tag === 'summary' || find(button, ({ tag }) => headingLevel(tag) > 0)) return true;
  return button.chars > 15 && button.chars < 300 && textOf(button).endsWith('?');
}

function hasSentence({ children }: Element): boolean {
  return children.some((child) => typeof child === 'string' && child.trim().length > 20);
}

function holdsContent(element: Element, bulk: number): boolean {
  if (isMain(element) || element.proseChars > bulk) return true;
  return element.proseChars > 200 && find(element, (child) => isMain(child) || child.tag === 'h1') !== undefined;
}
