import { type Element, findAll, tagSet } from '../../html/index.ts';
import { isMain } from './furniture.ts';
import type { NameReader } from './names.ts';

/** Parts of a text, never the whole of one. */
const PART_TAGS = tagSet('p pre ul ol dl blockquote header h1 h2 h3 h4 h5 h6');
const SMALLEST_SHARE = 0.2;
/** With less than this, as on an index, prose says nothing of where the content is. */
const LEAST_PROSE = 200;
/** With less than this, a `<main>` was misplaced, or waits for a script to fill it. */
const SMALLEST_MAIN_SHARE = 0.07;
/** How much a container's purity counts against the share of the prose that it holds. */
const PURITY_WEIGHT = 0.3;
const BONUS = { article: 1.6, named: 1.5, main: 1.2 };

/** The element that holds the most prose with the least of anything else. */
export function chooseContainer(root: Element, names: NameReader): Element {
  const scope = declaredMain(root) ?? root;
  if (scope.proseChars < LEAST_PROSE) return scope;
  let best = scope;
  let bestScore = 0;

  function visit(element: Element): void {
    const labelChars = Math.max(0, element.chars - element.linkChars - element.proseChars);
    const purity = (element.proseChars + labelChars / 2) / element.chars;
    const score = element.proseChars * purity ** PURITY_WEIGHT * bonusOf(element, names);
    if (score >= bestScore && !isOneOfSeveral(element)) [best, bestScore] = [element, score];
    for (const child of element.children) {
      if (typeof child === 'string' || child.removed || PART_TAGS.has(child.tag)) continue;
      if (child.proseChars > scope.proseChars * SMALLEST_SHARE) visit(child);
    }
  }

  visit(scope);
  return best;
}

function declaredMain(root: Element): Element | undefined {
  const [main, another] = findAll(root, isMain);
  return main && !another && main.proseChars > root.proseChars * SMALLEST_MAIN_SHARE ? main : undefined;
}

function bonusOf(element: Element, names: NameReader): number {
  if (element.tag === 'article' || element.attributes.itemprop === 'articleBody') return BONUS.article;
  if (names.hintOf(element).isContent) return BONUS.named;
  return isMain(element) ? BONUS.main : 1;
}

/** A piece of a table, or a section with text or code beside it. To choose it would cut the content short. */
function isOneOfSeveral(element: Element): boolean {
  if (/^(?:table|tbody|tr)$/.test(element.tag)) return true;
  return (element.parent?.children ?? []).some(
    (sibling) =>
      typeof sibling !== 'string' &&
      sibling !== element &&
      !sibling.removed &&
      sibling.proseChars > 0 &&
      (sibling.codeChars > 0 || (sibling.tag === element.tag && sibling.className === element.className)),
  );
}
