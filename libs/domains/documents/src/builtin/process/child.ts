import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { abortReason } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import { distPath } from '@devtools/platform/runtime';
import { MEGABYTE } from '@devtools/platform/units';
import { countWorkerExit } from '../../metrics.ts';
import type { Report } from '../task.ts';
import type { Order, Reply } from './protocol.ts';

/** One child process, which does one task at a time. While idle it does not keep its parent alive. */
export class Child {
  /** False once it has ended, or holds so much memory that the next file would pay for the last. */
  isReusable = true;
  private readonly process: ChildProcess;
  private ranOutOfMemory = false;

  constructor(private readonly maxMegabytes: number) {
    const watchdog = [distPath('workers/documents-watchdog.js'), String(maxMegabytes * MEGABYTE)];
    this.process = fork(distPath('workers/documents.js'), watchdog, {
      // Parsing makes much short-lived garbage, which a large young generation collects less often.
      execArgv: [`--max-old-space-size=${maxMegabytes}`, '--max-semi-space-size=32', '--min-semi-space-size=16'],
      // None of the parent's secrets, and one thread for OCR.
      env: { TMPDIR: process.env.TMPDIR, OMP_THREAD_LIMIT: '1', MALLOC_ARENA_MAX: '2' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.process.stderr?.on('data', (chunk: Buffer) => (this.ranOutOfMemory ||= chunk.includes('out of memory')));
    this.process.on('error', () => this.end()).on('exit', () => (this.isReusable = false));
  }

  run(order: Order, signal: AbortSignal, report: Report): Promise<unknown> {
    this.keepParentAlive(true);
    const stop = this.end.bind(this);
    signal.addEventListener('abort', stop);
    return new Promise((resolve, reject) => {
      this.process.on('close', () => reject(this.explainExit(signal)));
      this.process.on('message', (reply: Reply) => {
        if ('progress' in reply) return report(reply.progress);
        if (reply.rss > (this.maxMegabytes * MEGABYTE) / 3) this.isReusable = false;
        if ('output' in reply) resolve(reply.output);
        else reject(new DevtoolsError(reply.failure.code, reply.failure.message));
      });
      this.process.send(order);
    }).finally(() => {
      signal.removeEventListener('abort', stop);
      this.process.removeAllListeners('message').removeAllListeners('close');
      this.keepParentAlive(false);
    });
  }

  end(): void {
    this.isReusable = false;
    this.process.kill('SIGKILL');
  }

  private keepParentAlive(keeps: boolean): void {
    for (const handle of [this.process, this.process.channel, this.process.stderr as Socket | null]) {
      if (keeps) handle?.ref();
      else handle?.unref();
    }
  }

  private explainExit(signal: AbortSignal): DevtoolsError {
    if (signal.aborted) {
      countWorkerExit(1, { reason: 'deadline' });
      return abortReason(signal);
    }
    countWorkerExit(1, { reason: this.ranOutOfMemory ? 'memory' : 'crash' });
    const limit = `${this.maxMegabytes} MB of memory (DOCUMENT_WORKER_MEMORY)`;
    return this.ranOutOfMemory
      ? new DevtoolsError(
          'resource_exhausted',
          `The file needs more than the limit of ${limit}. Try a part of it, with pages.`,
        )
      : new DevtoolsError(
          'unavailable',
          'The process that was reading the file ended. Try again; if it recurs, the file may be broken.',
        );
  }
}
