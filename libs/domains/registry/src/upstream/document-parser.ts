import { MEGABYTE } from '@devtools/platform/units';
import { WorkerPool } from '@devtools/platform/workers';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { type Document, type Format, parseDocument } from './format.ts';
import { LARGE_FORMATS } from './large-formats.ts';

/** Below this, parsing takes less time than the trip to a worker is worth. */
const LARGE_BYTES = MEGABYTE;

export interface ParseTask extends Document {
  format: string;
}

/** Parses large documents in a worker, so that they hold up no other call. */
@Injectable()
export class DocumentParser implements OnApplicationShutdown {
  private pool?: WorkerPool<ParseTask, unknown>;

  async parse<T>(format: Format<T>, document: Document, signal: AbortSignal): Promise<T> {
    if (document.body.length < LARGE_BYTES || !LARGE_FORMATS.has(format.id)) return parseDocument(format, document);
    this.pool ??= new WorkerPool({
      worker: 'registry-document',
      activity: "Reading the registry's reply",
      timeoutMs: 30_000,
      maxHeapMb: 768,
      maxThreads: 2,
    });
    // The worker runs the very format that is passed here.
    return (await this.pool.run({ ...document, format: format.id }, signal, document.body.length)) as T;
  }

  async onApplicationShutdown(): Promise<void> {
    await this.pool?.close();
  }
}
