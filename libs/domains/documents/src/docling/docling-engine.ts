import { extname } from 'node:path';
import { pause } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, hasCode } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import { Inject, Injectable } from '@nestjs/common';
import type { Draft } from '../draft.ts';
import type { JobContext } from '../jobs/jobs.ts';
import { Slots } from '../jobs/slots.ts';
import { joinBlocks } from '../markdown/escape.ts';
import { Images } from '../markdown/images.ts';
import { isEveryPage, type PageRange } from '../page-ranges.ts';
import type { Plan } from '../plan.ts';
import type { SourceFile } from '../sources.ts';
import { DoclingClient } from './docling-client.ts';
import { doclingOptions } from './options.ts';
import type { TaskResult, TaskStatus } from './replies.ts';

const ATTEMPTS = 3;
const RETRY_MS = 250;
/** The server ignores long polling, so a quick task is asked after often and a slow one each second. */
const POLL_MS = { first: 20, last: 1000 };
const EMBEDDED_IMAGE = /!\[([^\]\n]*)\]\(data:(image\/[\w.+-]+);base64,([^)]*)\)/g;

@Injectable()
export class DoclingEngine {
  /** A file is in memory, twice over, while it is being sent. */
  private readonly uploads = new Slots(2);

  constructor(
    private readonly client: DoclingClient,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** `survey` is the built-in engine's quick reading, which knows the file's type, size and metadata. */
  async read(file: SourceFile, plan: Plan, survey: Draft | undefined, job: JobContext): Promise<Draft> {
    const options = doclingOptions(plan, survey, await this.client.minorVersion(job.signal), this.settings);
    const format = survey?.format ?? 'other';
    // Docling goes by the name, and has no need of the real one.
    const filename = `document${survey ? `.${{ markdown: 'md', text: 'md' }[format] ?? format}` : extname(file.name)}`;
    const images = new Images(plan.images);
    const parts: string[] = [];
    const warnings: string[] = [];
    for (const range of rangesOf(plan, survey)) {
      const result = await this.withRetries(file, filename, { ...options, page_range: range }, job);
      const problems = result.errors
        .map((error) => error.error_message)
        .join('; ')
        .slice(0, 500);
      const markdown = result.document?.md_content;
      if (typeof markdown !== 'string' || !result.status?.endsWith('success')) {
        const why = problems || `its status was ${result.status}, with no reason given`;
        throw new DevtoolsError(
          'invalid_argument',
          `Docling could not convert the file: ${why}. The builtin engine may.`,
        );
      }
      if (result.status !== 'success')
        warnings.push(`Docling converted only part of the file${problems && `: ${problems}`}.`);
      parts.push(
        markdown.replace(EMBEDDED_IMAGE, (_, alt: string, type: string, data: string) =>
          images.add(Buffer.from(data, 'base64'), type, alt),
        ),
      );
    }
    const { title, author, pageCount, pages } = survey ?? {};
    const markdown = joinBlocks(parts);
    return {
      format,
      markdown,
      images: images.all,
      title,
      author,
      pageCount,
      pages,
      warnings: [...warnings, ...images.warnings],
      usedOcr: options.do_ocr,
    };
  }

  /** A worker that dies, as they do when a GPU runs out of memory, shows as a failed task or an unknown one. */
  private async withRetries(file: SourceFile, filename: string, options: object, job: JobContext): Promise<TaskResult> {
    for (let attempt = 1; ; attempt++) {
      try {
        // A task cannot be cancelled, so it is told when to give up.
        const timed = { ...options, document_timeout: Math.ceil((job.deadline - Date.now()) / 1000) };
        const task = await this.uploads.run(
          async () => this.client.submit(filename, await file.read(), timed, job.signal),
          job.signal,
        );
        return await this.resultOf(task, job);
      } catch (error) {
        if (job.signal.aborted || !hasCode(error, 'unavailable')) throw error;
        if (attempt === ATTEMPTS)
          throw new DevtoolsError('unavailable', `${error.message} It was tried ${ATTEMPTS} times.`, error);
        await pause(error.retryAfterMs ?? RETRY_MS * attempt, job.signal);
      }
    }
  }

  private async resultOf(submitted: TaskStatus, { signal, report }: JobContext): Promise<TaskResult> {
    const start = Date.now();
    let task: TaskStatus | undefined = submitted;
    let pollMs = POLL_MS.first;
    while (task && !['success', 'failure'].includes(task.task_status)) {
      const place = task.task_position ? `, at position ${task.task_position}` : '';
      const message = task.task_status === 'pending' ? `Waiting for Docling${place}` : 'Docling is converting';
      report({ progress: (Date.now() - start) / 1000, message });
      await pause(pollMs, signal);
      pollMs = Math.min(1.5 * pollMs, POLL_MS.last);
      task = await this.client.status(submitted.task_id, signal);
    }
    const result = task && (await this.client.result(task.task_id, signal));
    const failure = result?.failure ?? task?.failure;
    if (result && !failure) return result;
    const why =
      failure?.message ??
      task?.error_message ??
      (task?.task_status === 'failure' ? 'its log has the reason' : 'it lost the task');
    throw new DevtoolsError(
      failure?.retryable === false ? 'invalid_argument' : 'unavailable',
      `Docling failed: ${why.slice(0, 300).replace(/\.$/, '')}.`,
    );
  }
}

/** One task takes one range. */
function rangesOf({ pages }: Plan, survey: Draft | undefined): (PageRange | undefined)[] {
  if (isEveryPage(pages)) return [undefined];
  const total = survey?.pageCount ?? 2 ** 31;
  return pages.filter(([first]) => first <= total).map(([first, last]) => [first, Math.min(last, total)]);
}
