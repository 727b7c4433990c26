import { DevtoolsError } from '@devtools/platform/errors';

/** Counted from 1, with both ends included. An open range ends at Infinity. */
export type PageRange = [first: number, last: number];

/** Reads "1-3, 7, 10-" into ordered ranges that do not touch. Nothing, or "all", is every page. */
export function parseRanges(text: string): PageRange[] {
  if (/^\s*(all)?\s*$/i.test(text)) return [[1, Infinity]];
  const parts = text
    .trim()
    .replace(/\s*(?:[-–—]|\.\.)\s*/g, '-')
    .split(/[,;\s]+/);
  const ranges = parts.filter(Boolean).map((part): PageRange => {
    const [, from, dash, to] = /^(\d{0,9})(-?)(\d{0,9})$/.exec(part) ?? [];
    const first = Number(from || 1);
    const last = dash ? Number(to || Infinity) : first;
    if ((!from && !to) || (to && !dash) || first < 1 || last < first) {
      throw new DevtoolsError(
        'invalid_argument',
        `pages: "${part}" is not a page or a range. Write them as 1-3,7,10-.`,
      );
    }
    return [first, last];
  });
  return ranges.length > 0 ? merged(ranges) : [[1, Infinity]];
}

function merged(ranges: PageRange[]): PageRange[] {
  const result: PageRange[] = [];
  for (const [first, last] of ranges.sort((a, b) => a[0] - b[0])) {
    const open = result.at(-1);
    if (open && first <= open[1] + 1) open[1] = Math.max(open[1], last);
    else result.push([first, last]);
  }
  return result;
}

function formatRanges(ranges: PageRange[]): string {
  return ranges
    .map(([first, last]) => (first === last ? first : `${first}-${last === Infinity ? '' : last}`))
    .join(',');
}

export function formatPages(pages: number[]): string {
  return formatRanges(merged(pages.map((page) => [page, page])));
}

export function isEveryPage(ranges: PageRange[]): boolean {
  return formatRanges(ranges) === '1-';
}

/** The first pages that the ranges name, up to `most` of them and no further than `total`. */
export function pagesIn(ranges: PageRange[], total: number, most = Infinity): number[] {
  const pages: number[] = [];
  for (const [first, last] of ranges) {
    for (let page = first; page <= Math.min(last, total) && pages.length < most; page++) pages.push(page);
  }
  return pages;
}

/** As `pagesIn`, but naming none is an error. */
export function requirePages(ranges: PageRange[], total: number, unit: 'page' | 'sheet'): number[] {
  const pages = pagesIn(ranges, total);
  if (pages.length > 0) return pages;
  const has = `${total} ${unit}${total === 1 ? '' : 's'}`;
  throw new DevtoolsError('invalid_argument', `pages: ${formatRanges(ranges)} is past the end; the file has ${has}.`);
}
