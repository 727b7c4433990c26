import { type Element, tagSet } from '../../html/index.ts';
import { authorOf } from './author.ts';
import { addTo } from './groups.ts';
import type { NameReader } from './names.ts';

export interface Post {
  body: Element;
  /** The body with its author, date, votes and buttons. */
  frame: Element;
  author: string | undefined;
}

const NEVER_A_BODY = tagSet('a ul ol code table tbody tr h1 h2 h3 h4 h5 h6 b i em strong font');
const SCHEMA_TEXT = 'schema text';
const SMALLEST_SHARE = 0.4;

/** The posts of a thread: the run of like elements that holds the most prose with the least of anything else. */
export function findPosts(root: Element, names: NameReader): Post[] {
  let bodies: Element[] = [];
  let bestScore = 0;
  for (const [kind, run] of groupAlike(root)) {
    const prose = run.reduce((sum, { proseChars }) => sum + proseChars, 0);
    if (prose <= root.proseChars * SMALLEST_SHARE || run.some(({ proseChars }) => proseChars > prose * 0.97)) continue;
    const purity = prose / run.reduce((sum, { chars }) => sum + chars, 0);
    const score = prose * purity ** 2 * (kind === SCHEMA_TEXT ? 1.6 : 1);
    if (score > bestScore) [bodies, bestScore] = [run, score];
  }

  const shared = sharedAncestors(bodies);
  return bodies.map((body) => {
    let frame = body;
    while (frame.parent && !shared.has(frame.parent)) frame = frame.parent;
    return { body, frame, author: authorOf(frame, body, names) };
  });
}

/** Groups elements by tag and first name. One inside another of its group is left out. */
function groupAlike(root: Element): Map<string, Element[]> {
  const groups = new Map<string, Element[]>();
  const enclosing = new Set<string>();

  function visit(parent: Element): void {
    for (const element of parent.children) {
      if (typeof element === 'string' || element.removed || element.chars === 0) continue;
      if (element.tag === 'p' || element.tag === 'pre') continue;
      const kind = kindOf(element);
      const isOutermost = kind !== undefined && !enclosing.has(kind);
      if (isOutermost) {
        addTo(groups, kind, element);
        enclosing.add(kind);
      }
      visit(element);
      if (isOutermost) enclosing.delete(kind);
    }
  }

  visit(root);
  return groups;
}

function kindOf({ tag, className, id, attributes }: Element): string | undefined {
  if (NEVER_A_BODY.has(tag)) return undefined;
  if (attributes.itemprop === 'text') return SCHEMA_TEXT;
  const name = /\S+/.exec(className)?.[0] ?? id;
  return name ? `${tag}.${name.replace(/\d+/g, '')}` : undefined;
}

/** The elements that hold more than one body. */
function sharedAncestors(bodies: Element[]): Set<Element> {
  const seen = new Set<Element>();
  const shared = new Set<Element>();
  for (const body of bodies) {
    for (let above = body.parent; above && !shared.has(above); above = above.parent) {
      (seen.has(above) ? shared : seen).add(above);
    }
  }
  return shared;
}
