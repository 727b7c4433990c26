import { type Element, find, type Node } from '../../html/index.ts';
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

/** Picks what a reader came for out of a measured tree: one container, or a thread's posts. */
export function selectMainContent(root: Element, discussion: Discussion): Node[] {
  const names = new NameReader();
  const title = find(root, ({ tag, chars }) => tag === 'h1' && chars > 0);
  const comments = removeFurniture(root, names);
  measure(root);

  const posts = discussion || comments.count > 3 ? findPosts(root, names) : [];
  if (isThread(root, posts, discussion)) {
    return [...underTitle(title, openingOf(root, posts, names)), ...layOutThread(posts, names)];
  }
  if (!discussion) removeComments(root, comments);
  return underTitle(title, contentOf(root, names));
}

function isThread(root: Element, posts: Post[], discussion: Discussion): boolean {
  if (posts.length === 0) return false;
  if (discussion === 'declared') return true;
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
  return root.proseChars >= SHORTEST_OPENING ? contentOf(root, names) : undefined;
}

function removeComments(root: Element, { sections }: Comments): void {
  const removable = sections.filter(({ proseChars }) => root.proseChars - proseChars >= SHORTEST_OPENING);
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
