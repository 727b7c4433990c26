import { setMaxListeners } from 'node:events';
import { type CallContext, type ProgressUpdate, startDeadline, untilAborted } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import { MINUTE_MS } from '@devtools/platform/units';
import { recordJobs } from '../metrics.ts';

export interface JobContext {
  /** Aborts at the job's own deadline, never because a caller left. */
  readonly signal: AbortSignal;
  readonly deadline: number;
  readonly report: (update: ProgressUpdate) => void;
}

export interface JobRequest<T> {
  /** Holds the caller, and all that shapes the result. */
  key: string;
  timeoutMs: number;
  work: (job: JobContext) => Promise<T>;
}

export interface Unfinished {
  latest?: ProgressUpdate;
  elapsedMs: number;
}

interface Job {
  owner: string;
  startedAt: number;
  result: Promise<unknown>;
  listeners: Set<(update: ProgressUpdate) => void>;
  isFinished: boolean;
  latest?: ProgressUpdate;
}

const UNCLAIMED_MS = 10 * MINUTE_MS;

/** Work that outlives the call that began it. An outcome that nobody waited for is kept for the next to ask. */
export class Jobs {
  private readonly jobs = new Map<string, Job>();
  private readonly shutdown = new AbortController();

  constructor(private readonly capacity: number) {
    setMaxListeners(capacity, this.shutdown.signal);
  }

  has(key: string): boolean {
    return this.jobs.has(key);
  }

  /** Starts the work or joins it, and waits for it until `until`. */
  async join<T>(
    request: JobRequest<T>,
    call: CallContext,
    until: number,
  ): Promise<{ value: T } | { unfinished: Unfinished }> {
    const job = this.jobs.get(request.key) ?? this.start(request, call.caller.id);
    function listener(update: ProgressUpdate): void {
      call.progress(update);
    }
    job.listeners.add(listener);
    let timer: NodeJS.Timeout | undefined;
    const patience = new Promise<void>((resolve) => (timer = setTimeout(resolve, Math.max(0, until - Date.now()))));
    try {
      await untilAborted(Promise.race([Promise.allSettled([job.result]), patience]), call.signal);
    } finally {
      clearTimeout(timer);
      job.listeners.delete(listener);
      if (call.signal.aborted && job.isFinished) this.forget(request.key, job);
    }
    if (!job.isFinished) return { unfinished: { latest: job.latest, elapsedMs: Date.now() - job.startedAt } };
    this.forget(request.key, job);
    return { value: (await job.result) as T };
  }

  onApplicationShutdown(): void {
    this.shutdown.abort(
      new DevtoolsError('unavailable', 'The documents service is restarting. Make the same call again.'),
    );
  }

  private start({ key, timeoutMs, work }: JobRequest<unknown>, owner: string): Job {
    this.requireRoom(owner);
    const { signal, at, release } = startDeadline(timeoutMs, 'The conversion', this.shutdown.signal);
    const job: Job = {
      owner,
      startedAt: Date.now(),
      result: Promise.resolve(),
      listeners: new Set(),
      isFinished: false,
    };
    let offset = 0;
    function report({ progress, total, message }: ProgressUpdate): void {
      // Each stage counts from zero, and a client must see one number that rises.
      const reached = job.latest?.progress ?? 0;
      if (offset + progress < reached) offset = reached;
      job.latest = { progress: offset + progress, total: total && offset + total, message };
      for (const listener of job.listeners) listener(job.latest);
    }
    job.result = untilAborted(work({ signal, deadline: at, report }), signal).finally(() => {
      release();
      job.isFinished = true;
      recordJobs(this.unfinished().length);
      if (job.listeners.size === 0) this.keepUnclaimed(key, job);
    });
    job.result.catch(() => {});
    this.jobs.set(key, job);
    recordJobs(this.unfinished().length);
    return job;
  }

  private keepUnclaimed(key: string, job: Job): void {
    setTimeout(() => this.forget(key, job), UNCLAIMED_MS).unref();
  }

  private forget(key: string, job: Job): void {
    if (this.jobs.get(key) === job) this.jobs.delete(key);
  }

  private unfinished(): Job[] {
    return [...this.jobs.values()].filter((job) => !job.isFinished);
  }

  private requireRoom(owner: string): void {
    const all = this.unfinished();
    const own = all.filter((job) => job.owner === owner).length;
    if (all.length < this.capacity && own < this.capacity / 2) return;
    const whose = all.length < this.capacity ? `You have ${own} conversions` : `There are ${all.length} conversions`;
    throw new DevtoolsError('resource_exhausted', `The queue is full. ${whose} under way.`, { retryAfterMs: 5000 });
  }
}
