import { DevtoolsError } from '@devtools/platform/errors';
import type { ParseResult } from '@llamaindex/liteparse';
import type { Draft } from '../../draft.ts';
import { pagesIn, requirePages } from '../../page-ranges.ts';
import { type ReadTask, type Report, unreadable } from '../task.ts';
import { assemble, type ComposedPage } from './assemble.ts';
import { titleAndAuthor } from './inspector.ts';
import { PageReader } from './page-reader.ts';
import { LAYOUT, pdfParser } from './parser.ts';

/** Only one batch's words and shapes are in memory at a time. */
const BATCH = 40;

export async function readPdf(task: ReadTask, report: Report): Promise<Draft> {
  const pdf = Buffer.from(task.bytes.buffer, task.bytes.byteOffset, task.bytes.length);
  // The first batch is what says how many pages there are. It is parsed on another thread while the title is read.
  const [first, facts] = await Promise.all([
    parse(pdf, task, pagesIn(task.pages, Infinity, BATCH)),
    titleAndAuthor(pdf),
  ]);
  const wanted = requirePages(task.pages, first.totalPages, 'page');
  if (wanted.length > task.maxPages) {
    const limit = `${wanted.length} pages are more than the limit of ${task.maxPages} (DOCUMENT_MAX_PAGES)`;
    throw new DevtoolsError('resource_exhausted', `${limit}. Ask for a part with pages, such as 1-${task.maxPages}.`);
  }

  const reader = new PageReader(pdf, task);
  const pages: ComposedPage[] = [];
  for (let start = 0; start < wanted.length; start += BATCH) {
    const batch = wanted.slice(start, start + BATCH);
    for await (const page of reader.read(batch, start === 0 ? first : await parse(pdf, task, batch))) {
      pages.push(page);
      report({ progress: pages.length, total: wanted.length, message: `Page ${pages.length} of ${wanted.length}` });
    }
  }
  return {
    format: 'pdf',
    ...assemble(pages, wanted.length === first.totalPages),
    ...facts,
    images: reader.images.all,
    pageCount: first.totalPages,
    pages: wanted,
    warnings: reader.warnings,
    usedOcr: reader.usedOcr,
    difficulties: [...reader.difficulties],
  };
}

function parse(pdf: Buffer, task: ReadTask, pages: number[]): Promise<ParseResult> {
  return pdfParser({
    ...LAYOUT,
    targetPages: pages.join(','),
    extractImages: task.images,
    extractFormFields: true,
    continueOnPageError: true,
  })
    .parse(pdf)
    .catch((error: unknown) => {
      throw unreadable('pdf', error);
    });
}
