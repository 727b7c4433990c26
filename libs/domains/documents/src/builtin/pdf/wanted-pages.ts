import { DevtoolsError } from '@devtools/platform/errors';
import { requirePages } from '../../page-ranges.ts';
import type { ReadTask } from '../task.ts';

export function wantedPages({ pages, maxPages }: ReadTask, total: number): number[] {
  const wanted = requirePages(pages, total, 'page');
  if (wanted.length <= maxPages) return wanted;
  const limit = `${wanted.length} pages are more than the limit of ${maxPages} (DOCUMENT_MAX_PAGES)`;
  throw new DevtoolsError('resource_exhausted', `${limit}. Ask for a part with pages, such as 1-${maxPages}.`);
}
