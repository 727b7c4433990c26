import type { ParseResult } from '@llamaindex/liteparse';
import type { Draft } from '../../draft.ts';
import { pagesIn } from '../../page-ranges.ts';
import { type ReadTask, type Report, unreadable } from '../task.ts';
import { assemble, type ComposedPage } from './assemble.ts';
import { plainInfo } from './info.ts';
import { titleAndAuthor } from './inspector.ts';
import { PageReader } from './page-reader.ts';
import { LAYOUT, pdfParser } from './parser.ts';
import { turnOf, withUprightText } from './sideways.ts';
import { wantedPages } from './wanted-pages.ts';

/** Only two batches of words and shapes are in memory at a time. */
const BATCH = 40;

export async function readPdf(task: ReadTask, report: Report): Promise<Draft> {
  const pdf = Buffer.from(task.bytes.buffer, task.bytes.byteOffset, task.bytes.length);
  // The first batch is what says how many pages there are. It is parsed on another thread while the title is read.
  const [first, facts] = await Promise.all([
    parse(pdf, task, pagesIn(task.pages, Infinity, BATCH)),
    plainInfo(pdf) ?? titleAndAuthor(pdf),
  ]);
  const wanted = wantedPages(task, first.totalPages);

  const reader = new PageReader(pdf, task);
  const pages: ComposedPage[] = [];
  let parsed: ParseResult | undefined = first;
  for (let start = 0; parsed; start += BATCH) {
    // The next batch is parsed while this one is composed.
    const following = wanted.slice(start + BATCH, start + 2 * BATCH);
    const next = following.length > 0 ? parse(pdf, task, following) : undefined;
    next?.catch(() => {});
    for await (const page of reader.read(wanted.slice(start, start + BATCH), parsed)) {
      pages.push(page);
      report({ progress: pages.length, total: wanted.length, message: `Page ${pages.length} of ${wanted.length}` });
    }
    parsed = await next;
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

/** Pages that turn out to be sideways are parsed again, upright. */
async function parse(pdf: Buffer, task: ReadTask, pages: number[]): Promise<ParseResult> {
  const config = {
    ...LAYOUT,
    targetPages: pages.join(','),
    extractImages: task.images,
    extractFormFields: true,
    continueOnPageError: true,
  };
  try {
    const result = await pdfParser(config).parse(pdf);
    const turned = result.pages
      .map((page) => ({ page: page.pageNum, angle: turnOf(page) }))
      .filter(({ angle }) => angle);
    if (turned.length === 0) return result;
    const upright = await pdfParser({
      ...config,
      targetPages: turned.map(({ page }) => page).join(','),
      pageOrientationCorrections: turned,
    }).parse(pdf);
    return {
      ...result,
      pages: result.pages.map((page) => {
        const second = upright.pages.find(({ pageNum }) => pageNum === page.pageNum);
        return second ? withUprightText(second, page) : page;
      }),
    };
  } catch (error) {
    throw unreadable('pdf', error);
  }
}
