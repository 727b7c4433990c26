import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { abortReason, startDeadline } from '../call/index.ts';
import { codeOf, DevtoolsError, messageOf } from '../errors/index.ts';
import { distPath } from '../runtime/index.ts';
import { MEGABYTE } from '../units/index.ts';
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
const MAX_PENDING_BYTES = 384 * MEGABYTE;

/** Runs a parser of outside bytes off the main thread, under a deadline and a memory cap. Threads start on demand. */
export class WorkerPool<Input, Output> {
  private readonly pool: Piscina<Input, TaskReply<Output>>;
  private pendingBytes = 0;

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

  /** @param bytes what a large input holds in memory while it waits */
  async run(input: Input, signal?: AbortSignal, bytes = 0): Promise<Output> {
    if (this.pendingBytes > 0 && this.pendingBytes + bytes > MAX_PENDING_BYTES) throw this.overloaded();
    this.pendingBytes += bytes;
    const deadline = startDeadline(this.options.timeoutMs, this.options.activity, signal);
    try {
      const reply = await this.pool.run(input, { signal: deadline.signal });
      if ('failure' in reply) throw new DevtoolsError(reply.failure.code, reply.failure.message);
      return reply.output;
    } catch (error) {
      throw deadline.signal.aborted ? abortReason(deadline.signal) : this.explain(error);
    } finally {
      this.pendingBytes -= bytes;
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
    return messageOf(error) === 'Task queue is at limit' ? this.overloaded() : error;
  }

  private overloaded(): DevtoolsError {
    const message = `${this.options.activity} has too much work waiting.`;
    return new DevtoolsError('resource_exhausted', message, { retryAfterMs: 1000 });
  }
}
