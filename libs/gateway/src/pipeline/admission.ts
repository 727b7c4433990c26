import { EventEmitter, once } from 'node:events';
import { type Caller, LOCAL_CALLER } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { DRAIN_MS, SETTINGS } from '@devtools/platform/runtime';
import { RateLimits } from '@devtools/platform/state';
import { observedGauge } from '@devtools/platform/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { AccessRules } from '../access/index.ts';
import { countRefusal } from './refusals.ts';

const DEFAULT_CALLS_PER_MINUTE = 600;

/** Decides whether there is room for a call, and knows which are in flight. */
@Injectable()
export class Admission {
  private inFlight = 0;
  private readonly inFlightByCaller = new Map<string, number>();
  private readonly events = new EventEmitter();

  constructor(
    private readonly rateLimits: RateLimits,
    private readonly rules: AccessRules,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    observedGauge('devtools.calls.in_flight', 'Calls that are running.', () => this.inFlight);
  }

  /** Pair it with `leave`. A caller may hold no more places than stay free, so a few busy ones never take them all. */
  enter({ id }: Caller): void {
    const own = this.inFlightByCaller.get(id) ?? 0;
    if (own >= this.settings.MAX_CALLS_IN_FLIGHT - this.inFlight) {
      countRefusal('overloaded');
      const message = own > 0 ? `You have too many calls in flight (${own}).` : 'The server is busy.';
      throw new DevtoolsError('resource_exhausted', message, { retryAfterMs: 1000 });
    }
    this.inFlightByCaller.set(id, own + 1);
    this.inFlight++;
  }

  leave({ id }: Caller): void {
    const own = this.inFlightByCaller.get(id) ?? 1;
    if (own === 1) this.inFlightByCaller.delete(id);
    else this.inFlightByCaller.set(id, own - 1);
    if (--this.inFlight === 0) this.events.emit('idle');
  }

  async requireAllowance({ id }: Caller): Promise<void> {
    const limit = this.rules.callsPerMinute ?? (id === LOCAL_CALLER.id ? 0 : DEFAULT_CALLS_PER_MINUTE);
    if (limit === 0) return;
    const retryAfterMs = await this.rateLimits.take({ name: 'calls', limit, seconds: 60 }, id);
    if (retryAfterMs === 0) return;
    countRefusal('rate_limited');
    throw new DevtoolsError('resource_exhausted', `Rate limit reached: ${limit} calls a minute.`, { retryAfterMs });
  }

  /** Resolves when no call is in flight, or shutting down can wait no longer. */
  async idle(): Promise<void> {
    if (this.inFlight > 0) await once(this.events, 'idle', { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => {});
  }
}
