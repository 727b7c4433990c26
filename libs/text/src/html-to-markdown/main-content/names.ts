import { type Element, tagSet } from '../../html/index.ts';

/** What the class names and id of an element say that it is. */
export interface Hint {
  /** In lower case, with hyphens between the words of each name. */
  names: string;
  /** The word that marks it as no part of the content. */
  furniture: string | undefined;
  isComment: boolean;
  isCommentSection: boolean;
  isContent: boolean;
}

/** Matches names that hold one of some words or patterns, and captures it. */
export function anyWord(words: string): RegExp {
  return new RegExp(`(?:^|[ -])(${words.trim().split(/\s+/).join('|')})(?=$|[ -])`);
}

const FURNITURE = anyWord(`
  (?:sub|side|top)?nav(?:bar|box|path|row\\d?|header|footer|links?|igation)? menu megamenu submenu breadcrumbs? crumbs
  side-?bar rail footer masthead topbar toolbar site-header page-?nav pagination pager paginator on-this-page skip
  ads? advert advertisement advertising adsbygoogle sponsor sponsored promo promotion cta
  cookies? consent gdpr modal popup popover overlay dialog drawer dropdown tooltip offcanvas
  share sharing social newsletter subscribe subscription signup sign-up optin login
  related relatedposts recommended recommendations popular trending read-next more-stories prev-next next-prev
  author-(?:bio|box|info|card) about-author bio byline (?:post|entry|article)-(?:meta|info|tags|date) tags tag-?list
  feedback edit-?(?:link|page|section) last-updated copyright disclaimer disclosure legal credit noprint
  actions read-?more reactions? back-to-top jump-link search-?(?:form|box|bar)
  line-?numbers? lang(?:uage)?-(?:name|label|switcher|selector) copy-?(?:button|btn|code)`);
// A lone "comment" is also what API references call the description of a member.
const COMMENT = anyWord('comments? comm?(?:text|tr|body)');
const COMMENT_SECTION = anyWord(
  'comments comment-?(?:list|area|section|form|thread|wrap|container|respond) disqus respond',
);
const CONTENT = anyWord(
  '(?:article|post|entry|story|blog|page|main|docs?|markdown|md)-?(?:body|content|text) markdown prose rich-?text',
);
/** Names that describe a state or a layout, not the element: `has-sidebar`, `tag-social`, `md:ml-nav`. */
const DESCRIPTIVE = /(?:^|-)(?:has|with|without|no|is|not|and|hide|show)-|^(?:tag|category|topic|type|format)-|[:[(]/;
/** A section about cookies has the id "cookies", which says nothing of its part in the page. */
const NAMED_AFTER_SUBJECT = tagSet('section h1 h2 h3 h4 h5 h6 dl dt p a li tr span table');
const MAX_NAMES_LENGTH = 500;

/** Reads names, remembering each: a page repeats a few of them many times. */
export class NameReader {
  private readonly hints = new Map<string, Hint>();

  hintOf({ tag, className, id }: Element): Hint {
    const countsId = id !== '' && !NAMED_AFTER_SUBJECT.has(tag) && !/\bsect(?:ion|\d)\b/.test(className);
    const source = countsId ? `${className} ${id}` : className;
    let hint = this.hints.get(source);
    if (!hint) {
      hint = readNames(source);
      this.hints.set(source, hint);
    }
    return hint;
  }
}

function readNames(source: string): Hint {
  const names = source
    .slice(0, MAX_NAMES_LENGTH)
    .replace(/(?<=[a-z])(?=[A-Z])|_+/g, '-')
    .toLowerCase()
    .split(/\s+/)
    .filter((name) => !DESCRIPTIVE.test(name))
    .join(' ');
  return {
    names,
    furniture: FURNITURE.exec(names)?.[1],
    isComment: COMMENT.test(names),
    isCommentSection: COMMENT_SECTION.test(names),
    isContent: CONTENT.test(names),
  };
}
