import { DevtoolsError } from '@devtools/platform/errors';
import type { Answer, Result } from './provider.ts';

export interface ResultPage<Cursor> {
  results: Result[];
  /** Absent on the last page. */
  next?: Cursor;
}

const MAX_PAGES = 10;

/** Reads a provider's own pages, whatever their size, until it has the wanted stretch of distinct results. */
export async function collect<Cursor>(
  first: Cursor,
  { skip, count }: { skip: number; count: number },
  readPage: (cursor: Cursor) => Promise<ResultPage<Cursor>>,
): Promise<Answer> {
  const found = new Map<string, Result>();
  function answer(...caveats: string[]): Answer {
    return { results: [...found.values()].slice(skip, skip + count), caveats };
  }

  let cursor = first;
  for (let read = 0; read < MAX_PAGES; read++) {
    const before = found.size;
    let page: ResultPage<Cursor>;
    try {
      page = await readPage(cursor);
    } catch (error) {
      if (found.size <= skip || !(error instanceof DevtoolsError)) throw error;
      return answer(`There may be more results: ${error.message}`);
    }
    for (const result of page.results) if (!found.has(result.url)) found.set(result.url, result);
    if (found.size >= skip + count || found.size === before || page.next === undefined) return answer();
    cursor = page.next;
  }
  return answer(`Only the provider's first ${MAX_PAGES} pages are read.`);
}
