import { remembering } from '../../remembering.ts';
import { compareText } from '../../versioning/versioning.ts';

/** A number, a qualifier, or the list that a hyphen or a change between digits and letters opens. */
type Item = bigint | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES = new Map([
  ['ga', ''],
  ['final', ''],
  ['release', ''],
  ['cr', 'rc'],
]);
const ABBREVIATIONS = new Map([
  ['a', 'alpha'],
  ['b', 'beta'],
  ['m', 'milestone'],
]);
const TOKEN = /(\d+|[^\d.-]+|(?=[.-]))([.-]?)/g;

function parse(version: string): Item[] {
  const text = version.toLowerCase();
  const root: Item[] = [];
  let list = root;

  function openList(): void {
    const inner: Item[] = [];
    list.push(inner);
    list = inner;
  }

  for (const { 0: whole, 1: token = '', 2: separator, index } of text.matchAll(TOKEN)) {
    const runsOn = !separator && index + whole.length < text.length;
    if (/^\d*$/.test(token)) {
      list.push(BigInt(token));
    } else {
      // `1.0.RC1` orders as `1.0-RC1`.
      if (!separator && list.length > 0) openList();
      list.push((runsOn ? ABBREVIATIONS.get(token) : undefined) ?? ALIASES.get(token) ?? token);
    }
    if (separator === '-' || runsOn) openList();
  }
  return withoutTrailingZeros(root);
}

function withoutTrailingZeros(list: Item[]): Item[] {
  const last = list.at(-1);
  const inner = Array.isArray(last) ? withoutTrailingZeros(last) : [];
  const items = list.filter((item) => !Array.isArray(item));
  const kept: Item[] = items.slice(0, items.findLastIndex((item) => item !== 0n && item !== '') + 1);
  return inner.length > 0 ? [...kept, inner] : kept;
}

/** Unknown words come after the known ones, in alphabetical order. */
function rank(qualifier: string): string {
  const known = QUALIFIERS.indexOf(qualifier);
  return known < 0 ? `${QUALIFIERS.length}${qualifier}` : String(known);
}

function kindRank(item: Item): number {
  return ['string', 'object', 'bigint'].indexOf(typeof item);
}

/** What stands opposite an item when the other version has ended. */
function blankFor(item: Item | undefined): Item {
  if (Array.isArray(item)) return [];
  return typeof item === 'string' ? '' : 0n;
}

function compareItems(a: Item, b: Item): number {
  if (typeof a === 'bigint' && typeof b === 'bigint') return Math.sign(Number(a - b));
  if (typeof a === 'string' && typeof b === 'string') return compareText(rank(a), rank(b));
  if (!Array.isArray(a) || !Array.isArray(b)) return kindRank(a) - kindRank(b);

  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const order = compareItems(a[index] ?? blankFor(b[index]), b[index] ?? blankFor(a[index]));
    if (order !== 0) return order;
  }
  return 0;
}

const itemsOf = remembering(parse);

/** Maven's version order. */
export function compare(a: string, b: string): number {
  return compareItems(itemsOf(a), itemsOf(b));
}
