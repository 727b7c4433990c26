import { untilAborted } from '@devtools/platform/call';

interface Waiter {
  limit: number;
  start(): void;
}

/** Runs so many things at once, in order of arrival. Quick work has one slot more, so that slow work cannot shut it out. */
export class Slots {
  private taken = 0;
  private readonly waiting = new Set<Waiter>();

  constructor(private readonly size: number) {}

  async run<T>(work: () => Promise<T>, signal: AbortSignal, isQuick = false): Promise<T> {
    const waiter: Waiter = { limit: this.size + (isQuick ? 1 : 0), start() {} };
    const turn = new Promise<void>((resolve) => (waiter.start = resolve));
    this.waiting.add(waiter);
    this.admit();
    try {
      await untilAborted(turn, signal);
      return await work();
    } finally {
      if (!this.waiting.delete(waiter)) this.taken--;
      this.admit();
    }
  }

  private admit(): void {
    for (const waiter of this.waiting) {
      if (this.taken >= waiter.limit) continue;
      this.taken++;
      this.waiting.delete(waiter);
      waiter.start();
    }
  }
}
