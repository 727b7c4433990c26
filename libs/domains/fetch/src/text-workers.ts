import type { Page, Selection } from '@devtools/contracts/text';
import type { Settings } from '@devtools/platform/config';
import { SETTINGS } from '@devtools/platform/runtime';
import { durationHistogram, secondsSince } from '@devtools/platform/telemetry';
import { WorkerPool } from '@devtools/platform/workers';
import { type LongText, selectPage } from '@devtools/text/paging';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { ConvertedPage, HtmlTask } from './html.worker.ts';
import type { PagingTask } from './paging.worker.ts';

const MAX_HEAP_MB = 768;
/** Up to this length, paging a text takes a few milliseconds at most, and a thread would only add to that. */
const LONGEST_PAGED_INLINE = 300_000;

const recordConversion = durationHistogram(
  'devtools.fetch.conversion.duration',
  'Time to convert a page, with any wait for a thread.',
);

/** The work whose cost a page's author decides, kept off the thread that answers calls. */
@Injectable()
export class TextWorkers implements OnApplicationShutdown {
  private readonly converters: WorkerPool<HtmlTask, ConvertedPage>;
  private readonly pagers: WorkerPool<PagingTask, Page>;

  constructor(@Inject(SETTINGS) settings: Settings) {
    const limits = { timeoutMs: settings.FETCH_TIMEOUT, maxHeapMb: MAX_HEAP_MB };
    this.converters = new WorkerPool({ ...limits, worker: 'html', activity: 'Converting the page' });
    this.pagers = new WorkerPool({ ...limits, worker: 'paging', activity: 'Selecting from the page', maxThreads: 2 });
  }

  async convert(task: HtmlTask, signal: AbortSignal): Promise<ConvertedPage> {
    const start = performance.now();
    try {
      return await this.converters.run(task, signal, task.bytes.length);
    } finally {
      recordConversion(secondsSince(start));
    }
  }

  async selectPage(content: LongText, selection: Selection | undefined, signal: AbortSignal): Promise<Page> {
    if (content.text.length <= LONGEST_PAGED_INLINE) return selectPage(content, selection);
    return this.pagers.run({ content, selection }, signal);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.converters.close(), this.pagers.close()]);
  }
}
