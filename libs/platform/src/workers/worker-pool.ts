import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { abortReason, startDeadline } from '../call/index.ts';
import { codeOf, DevtoolsError, messageOf } from '../errors/index.ts';
import { distPath } from '../runtime/index.ts';
import type { TaskReply } from '../worker-task/index.ts';

export interface WorkerPoolOptions {
  /** `html` for `html.worker.ts`. */
  worker: string;
  /** What a task is called in errors, such as `Converting the page`. */
  activity: string;
  timeoutMs: number;
  maxHeapMb: number;
  maxThreads?: number;
  maxQueue?: number;
}

const IDLE_MS = 60_000;

/** Runs a parser of outside bytes off the main thread, under a deadline and a memory cap. Threads start on demand. */
export class WorkerPool<Input, Output> {
  private readonly pool: Piscina<Input, TaskReply<Output>>;

  constructor(private readonly options: WorkerPoolOptions) {
    this.pool = new Piscina({
      filename: distPath(`workers/${options.worker}.js`),
      minThreads: 0,
      maxThreads: options.maxThreads ?? Math.min(4, Math.max(2, availableParallelism())),
      maxQueue: options.maxQueue ?? 512,
      idleTimeout: IDLE_MS,
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: options.maxHeapMb },
    });
    // A thread that dies fails its task; between tasks there is nobody to tell.
    this.pool.on('error', () => {});
  }

  async run(input: Input, signal?: AbortSignal): Promise<Output> {
    const deadline = startDeadline(this.options.timeoutMs, this.options.activity, signal);
    try {
      const reply = await this.pool.run(input, { signal: deadline.signal });
      if ('failure' in reply) throw new DevtoolsError(reply.failure.code, reply.failure.message);
      return reply.output;
    } catch (error) {
      throw deadline.signal.aborted ? abortReason(deadline.signal) : this.explain(error);
    } finally {
      deadline.release();
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private explain(error: unknown): unknown {
    const { activity, maxHeapMb } = this.options;
    if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') {
      return new DevtoolsError(
        'resource_exhausted',
        `${activity} needs more than the limit of ${maxHeapMb} MB of memory.`,
      );
    }
    if (messageOf(error) === 'Task queue is at limit') {
      return new DevtoolsError('resource_exhausted', `${activity} has too much work waiting.`, { retryAfterMs: 1000 });
    }
    return error;
  }
}
