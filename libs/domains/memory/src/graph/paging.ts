import { DevtoolsError } from '@devtools/platform/errors';

/** What a page may hold, as JSON. One item always fits, so paging always moves on. */
export const PAGE_CHARACTERS = 28_000;
/** The most observations and relations on a page. */
export const PAGE_FACTS = 1_000;

const MAX_LIMIT = 1_000;

export interface PageRequest {
  limit: number;
  cursor: string;
}

export function pageRequest(paging: PageRequest | undefined, defaultLimit: number): PageRequest {
  const limit = paging?.limit ?? 0;
  return { limit: limit > 0 ? Math.min(limit, MAX_LIMIT) : defaultLimit, cursor: paging?.cursor ?? '' };
}

export function writeCursor(position: number[]): string {
  return position.map((value) => `p${value}`).join('');
}

/** The `length` numbers of a cursor, or none for the first page. */
export function readCursor(cursor: string, length: number): number[] {
  if (cursor === '') return [];
  if (new RegExp(`^(p\\d{1,9}){${length}}$`).test(cursor)) return cursor.split('p').slice(1).map(Number);
  throw new DevtoolsError(
    'invalid_argument',
    'This cursor is not from this operation. Pass the cursor of the previous page, or none to start again.',
  );
}

export function sizeOf(value: unknown): number {
  return JSON.stringify(value).length + 1;
}

/** The first `limit` items, or fewer if they would not fit in `room`. The very first is kept whatever its size. */
export function fitPage<Item>(
  items: Item[],
  limit: number,
  room = PAGE_CHARACTERS,
  measure: (item: Item) => number = sizeOf,
): Item[] {
  let used = 0;
  return items.slice(0, limit).filter((item, index) => (used += measure(item)) <= room || index === 0);
}
