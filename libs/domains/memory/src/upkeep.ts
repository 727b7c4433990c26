import { LOG } from '@devtools/platform/runtime';
import type { Logger } from '@devtools/platform/telemetry';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { eraseExpired } from './graph/erase.ts';
import { Graphs } from './graph/graphs.ts';

const SWEEP_INTERVAL_MS = 3_600_000;

/** Erases expired deletions, at start-up and every hour, and closes the store at the end. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnApplicationShutdown {
  private timer?: NodeJS.Timeout;
  private chores: Promise<void> = Promise.resolve();

  constructor(
    private readonly graphs: Graphs,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.sweep();
    this.timer = setInterval(() => this.sweep(), SWEEP_INTERVAL_MS).unref();
  }

  async onApplicationShutdown(): Promise<void> {
    clearInterval(this.timer);
    await this.chores;
    await this.graphs.store.close();
  }

  reclaimSoon(): void {
    this.inBackground(() => this.graphs.store.reclaim());
  }

  private sweep(): void {
    this.inBackground(async () => {
      if ((await eraseExpired(this.graphs.store)) > 0) await this.graphs.store.reclaim();
    });
  }

  private inBackground(chore: () => Promise<void>): void {
    this.chores = this.chores
      .then(chore)
      .catch((err: unknown) => this.log.warn({ err }, 'The upkeep of memory failed, and runs again within the hour'));
  }
}
