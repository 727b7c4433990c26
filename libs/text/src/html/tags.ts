export function tagSet(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

export const VOID_TAGS = tagSet('area base br col embed frame hr img input link meta param source track wbr');

/** Elements that a browser starts on a new line. */
export const BLOCK_TAGS = tagSet(`
  address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th
  thead tr ul`);

const HEADING_LEVELS = new Map(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag, index) => [tag, index + 1]));

/** Zero for anything but a heading. */
export function headingLevel(tag: string): number {
  return HEADING_LEVELS.get(tag) ?? 0;
}

/** What a start tag closes, if it is open inside the nearest `within`. This is how HTML omits end tags. */
interface ImpliedEnd {
  closes: string[];
  within: string[];
}

const CELLS = ['td', 'th'];
const TABLE_PARTS = ['thead', 'tbody', 'tfoot', 'caption', 'colgroup'];
const ENDS: [string[], ImpliedEnd][] = [
  [['li'], { closes: ['li'], within: ['ul', 'ol', 'menu', 'table'] }],
  [['dt', 'dd'], { closes: ['dt', 'dd'], within: ['dl', 'table'] }],
  [CELLS, { closes: CELLS, within: ['table'] }],
  [['tr'], { closes: [...CELLS, 'tr', 'caption', 'colgroup'], within: ['table'] }],
  [TABLE_PARTS, { closes: [...CELLS, 'tr', ...TABLE_PARTS], within: ['table'] }],
  [['a'], { closes: ['a'], within: ['table', 'div', 'li'] }],
  [['button'], { closes: ['button'], within: ['table'] }],
];

export const IMPLIED_ENDS = new Map(ENDS.flatMap(([tags, end]) => tags.map((tag) => [tag, end] as const)));
