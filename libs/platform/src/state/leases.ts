import { randomUUID } from 'node:crypto';
import type { Redis } from './redis.ts';

export interface Lease {
  /** Leaves a note, such as progress, for those who find the lease taken. It is sent with the next renewal. */
  announce(note: string): void;
  release(): Promise<void>;
}

/** A holder that dies is replaced this soon. */
const LIFETIME_MS = 10_000;
const RENEWAL_MS = 1000;
const TOKEN_LENGTH = randomUUID().length;
const IF_HELD = `if string.sub(redis.call('GET', KEYS[1]) or '', 1, ${TOKEN_LENGTH}) == ARGV[1] then`;
const RENEW = `${IF_HELD} redis.call('SET', KEYS[1], ARGV[1] .. ARGV[2], 'PX', ${LIFETIME_MS}) end`;
const RELEASE = `${IF_HELD} redis.call('DEL', KEYS[1]) end`;

/** Lets one replica at a time do a piece of work. It only saves effort: without Redis, everyone gets the lease. */
export class Leases {
  constructor(private readonly redis?: Redis) {}

  /** The lease, or its holder's latest note. */
  async acquire(name: string): Promise<Lease | { heldWith: string }> {
    const { redis } = this;
    if (!redis) return { announce: ignore, release: async () => {} };
    const key = `devtools:lease:${name}`;
    const token = randomUUID();
    const held = await redis.set(key, token, 'PX', LIFETIME_MS, 'NX', 'GET').catch(ignore);
    if (held) return { heldWith: held.slice(TOKEN_LENGTH) };

    let note = '';
    const renewal = setInterval(() => void redis.eval(RENEW, 1, key, token, note).catch(ignore), RENEWAL_MS).unref();
    return {
      announce: (latest) => (note = latest),
      async release() {
        clearInterval(renewal);
        await redis.eval(RELEASE, 1, key, token).catch(ignore);
      },
    };
  }
}

function ignore(): void {}
