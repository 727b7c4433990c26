import { type Element, find, findAll, type Node } from '../../html/index.ts';
import { measure } from '../measure.ts';
import { chooseContainer } from './container.ts';
import type { Discussion } from './discussion.ts';
import { type Comments, removeFurniture } from './furniture.ts';
import { removeLinkBoxes } from './link-boxes.ts';
import { NameReader } from './names.ts';
import { findPosts, type Post } from './posts.ts';
import { layOutThread } from './thread.ts';

/** With more prose than this of its own, a page is an article, and the comments on it are not content. */
const LONGEST_OPENING = 2500;
const SHORTEST_OPENING = 100;
const POST_NAME = /post|message|msg|reply|comment/;

/** Picks what a reader came for out of a measured tree: one container, or a thread's posts. */
export function selectMainContent(root: Element, discussion: Discussion): Node[] {
  const names = new NameReader();
  const title = find(root, ({ tag, chars }) => tag === 'h1' && chars > 0);
  const comments = removeFurniture(root, names);
  measure(root);

  const posts = discussion || comments.count > 3 ? findPosts(root, names) : [];
  if (isThread(root, posts, discussion, names)) {
    return [...underTitle(title, openingOf(root, posts, names)), ...layOutThread(posts, names)];
  }
  if (!discussion) removeComments(root, comments);
  return underTitle(title, contentOf(root, names));
}

function isThread(root: Element, posts: Post[], discussion: Discussion, names: NameReader): boolean {
  const [first] = posts;
  if (!first) return false;
  if (discussion === 'declared' || (discussion && POST_NAME.test(names.hintOf(first.body).names))) return true;
  if (posts.filter(({ author }) => author).length <= posts.length / 2) return false;
  const inPosts = posts.reduce((sum, { frame }) => sum + frame.proseChars, 0);
  return discussion === 'likely' || root.proseChars - inPosts < Math.min(LONGEST_OPENING, inPosts);
}

/** What comes before the posts, since the one that starts a thread often has markup of its own. */
function openingOf(root: Element, [first]: Post[], names: NameReader): Element | undefined {
  if (!first) return undefined;
  first.frame.removed = true;
  for (let at = first.frame; at.parent; at = at.parent) {
    const { children } = at.parent;
    for (const later of children.slice(children.indexOf(at) + 1)) if (typeof later !== 'string') later.removed = true;
  }
  measure(root);
  if (root.proseChars < SHORTEST_OPENING) return undefined;
  const opening = contentOf(root, names);
  for (const controls of findAll(opening, isControls)) controls.removed = true;
  return opening;
}

/** Around an opening post: a profile, page numbers, a row of links. */
function isControls(element: Element): boolean {
  const { tag, linkChars, proseChars } = element;
  return (
    tag === 'div' &&
    linkChars > 0 &&
    proseChars < SHORTEST_OPENING / 2 &&
    !find(element, (part) => part.tag === 'h1' || part.tag === 'pre')
  );
}

function removeComments(root: Element, { sections, count }: Comments): void {
  // Code, with no single comments around it, is a manual's section on how to write them.
  const removable = sections.filter(
    ({ proseChars, codeChars }) => root.proseChars - proseChars >= SHORTEST_OPENING && (codeChars === 0 || count > 1),
  );
  for (const section of removable) section.removed = true;
  if (removable.length > 0) measure(root);
}

function contentOf(root: Element, names: NameReader): Element {
  const container = chooseContainer(root, names);
  removeLinkBoxes(container);
  return container;
}

function underTitle(title: Element | undefined, content: Element | undefined): Element[] {
  if (content && (content === title || find(content, ({ tag }) => tag === 'h1'))) return [content];
  return [title, content].filter((element) => element !== undefined);
}
