import { join } from 'node:path';
import { abortReason } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { SETTINGS } from '@devtools/platform/runtime';
import { MEGABYTE, MINUTE_MS } from '@devtools/platform/units';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Draft } from '../draft.ts';
import type { JobContext } from '../jobs/jobs.ts';
import { Slots } from '../jobs/slots.ts';
import type { Plan } from '../plan.ts';
import type { SourceFile } from '../sources.ts';
import { Child } from './process/child.ts';
import type { Order, Tasks } from './process/protocol.ts';
import type { ReadTask } from './task.ts';

const IDLE_MS = 5 * MINUTE_MS;

/** Reads files in a pool of child processes, which start on demand and end when idle. */
@Injectable()
export class BuiltinEngine implements OnApplicationShutdown {
  private readonly slots: Slots;
  private readonly children = new Set<Child>();
  private readonly idle: { child: Child; timer: NodeJS.Timeout }[] = [];

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {
    this.slots = new Slots(settings.DOCUMENT_WORKERS);
  }

  /** A file is loaded only when its turn comes, so a queue holds no bytes. */
  read(file: SourceFile, plan: Plan, job: JobContext): Promise<Draft> {
    const isQuick = file.size < MEGABYTE && plan.ocr !== 'always';
    return this.slots.run(
      async () => this.inChild('read', this.taskFor(file.name, await file.read(), plan), job),
      job.signal,
      isQuick,
    );
  }

  /** What Mermaid's own parser has against a diagram, if anything. */
  mermaidProblem(source: string, job: JobContext): Promise<string | undefined> {
    return this.slots.run(() => this.inChild('checkMermaid', source, job), job.signal, true);
  }

  onApplicationShutdown(): void {
    for (const child of this.children) child.end();
  }

  private taskFor(name: string, bytes: Uint8Array, plan: Plan): ReadTask {
    const { pages, encoding, textFormat, images, ocr, ocrLanguages, vision } = plan;
    const { TESSDATA_PREFIX, DEVTOOLS_DATA_DIR, DOCUMENT_MAX_PAGES, DOCUMENT_MAX_UNPACKED_SIZE } = this.settings;
    return {
      name,
      bytes,
      pages,
      encoding,
      textFormat,
      images,
      drawings: vision !== undefined,
      ocr,
      ocrLanguages,
      tessdataPrefix: TESSDATA_PREFIX,
      tessdataCache: join(DEVTOOLS_DATA_DIR, 'ocr-languages'),
      maxPages: DOCUMENT_MAX_PAGES,
      maxUnpackedBytes: DOCUMENT_MAX_UNPACKED_SIZE * MEGABYTE,
    };
  }

  private async inChild<Name extends keyof Tasks>(
    name: Name,
    input: Tasks[Name]['input'],
    job: JobContext,
  ): Promise<Tasks[Name]['output']> {
    if (job.signal.aborted) throw abortReason(job.signal);
    const child = this.take();
    try {
      return (await child.run({ name, input } as Order, job.signal, job.report)) as Tasks[Name]['output'];
    } finally {
      if (child.isReusable) this.idle.push({ child, timer: setTimeout(() => this.retire(child), IDLE_MS).unref() });
      else this.retire(child);
    }
  }

  /** The one used last has its parsers warm, and lets the others run out their idle time. */
  private take(): Child {
    for (let rested = this.idle.pop(); rested; rested = this.idle.pop()) {
      clearTimeout(rested.timer);
      if (rested.child.isReusable) return rested.child;
      this.retire(rested.child);
    }
    const child = new Child(this.settings.DOCUMENT_WORKER_MEMORY);
    this.children.add(child);
    return child;
  }

  private retire(child: Child): void {
    child.end();
    this.children.delete(child);
  }
}
