import { DevtoolsError } from '@devtools/platform/errors';
import { type Redis, REDIS } from '@devtools/platform/state';
import { Inject, Injectable } from '@nestjs/common';

interface Backoff {
  reason: string;
  until: number;
}

/** Remembers, for every replica, which providers asked to be left alone. Asking on would only prolong a block. */
@Injectable()
export class Backoffs {
  private readonly local = new Map<string, Backoff>();

  constructor(@Inject(REDIS) private readonly redis: Redis | undefined) {}

  /** Returns the error to throw. */
  async start(account: string, reason: string, ms: number): Promise<DevtoolsError> {
    const backoff = { reason, until: Date.now() + ms };
    this.local.set(account, backoff);
    await this.redis?.set(keyOf(account), JSON.stringify(backoff), 'PX', Math.ceil(ms)).catch(() => {});
    return errorOf(backoff);
  }

  async requireNone(account: string): Promise<void> {
    const shared = await this.redis?.get(keyOf(account)).catch(() => null);
    const backoff: Backoff | undefined = shared ? JSON.parse(shared) : this.local.get(account);
    if (backoff && backoff.until > Date.now()) throw errorOf(backoff);
  }
}

function keyOf(account: string): string {
  return `devtools:search:backoff:${account}`;
}

function errorOf({ reason, until }: Backoff): DevtoolsError {
  return new DevtoolsError('resource_exhausted', reason, { retryAfterMs: Math.max(1, until - Date.now()) });
}
