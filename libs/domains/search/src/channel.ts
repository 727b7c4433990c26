import { digestOf, pause } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, type HttpRequest, type HttpResponse } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { Cache, RateLimits } from '@devtools/platform/state';
import { MEGABYTE } from '@devtools/platform/units';
import { Inject, Injectable } from '@nestjs/common';
import { Backoffs } from './backoffs.ts';
import type { ProviderName } from './providers/provider.ts';

interface ChannelOptions {
  provider: ProviderName;
  baseUrl: string;
  /** Sent with every request. They are the credentials, so they also tell one account from another. */
  headers: Record<string, string | undefined>;
  perSecond: number | undefined;
  mayStoreResults: boolean;
}

/** A longer queue would keep an agent waiting when the next provider could answer. */
const LONGEST_QUEUE_MS = 12_000;
/** A provider's second does not start when ours does, and requests do not all take as long to arrive. */
const WINDOW_MARGIN_MS = 50;
const MAX_REPLY_BYTES = 5 * MEGABYTE;

@Injectable()
export class Channels {
  constructor(
    @Inject(SETTINGS) readonly settings: Settings,
    readonly http: HttpClient,
    readonly cache: Cache,
    readonly limits: RateLimits,
    readonly backoffs: Backoffs,
  ) {}

  open(options: ChannelOptions): Channel {
    return new Channel(options, this);
  }
}

/** The way to one provider: its address, its rate across all replicas, its cache and its back-off. */
export class Channel {
  perSecond: number | undefined;
  private readonly account: string;

  constructor(
    private readonly options: ChannelOptions,
    private readonly shared: Channels,
  ) {
    this.perSecond = options.perSecond;
    this.account = `${options.provider}:${digestOf(JSON.stringify([options.baseUrl, options.headers]))}`;
  }

  /** Waits its turn. A redirect is never followed: some queries make a provider send one to an outside site. */
  async send(path: string, signal: AbortSignal, form?: URLSearchParams): Promise<HttpResponse> {
    await this.waitForTurn(signal);
    const { provider, baseUrl, headers } = this.options;
    const request: HttpRequest = {
      upstream: provider,
      headers: { ...headers, 'content-type': form && 'application/x-www-form-urlencoded' },
      body: form?.toString(),
      signal,
      timeoutMs: this.shared.settings.SEARCH_TIMEOUT,
      maxBytes: MAX_REPLY_BYTES,
      maxRedirects: 0,
      retries: 0,
    };
    return this.shared.http.forOrigin(baseUrl).request(baseUrl + path, request);
  }

  /** Identical searches that are under way are merged, even where results may not be stored. */
  async cached<T>(key: string, signal: AbortSignal, load: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { value } = await this.shared.cache.get({
      name: 'search',
      key: [this.account, key],
      freshMs: this.options.mayStoreResults ? this.shared.settings.SEARCH_CACHE_SECONDS * 1000 : 0,
      signal,
      load: async (loadSignal) => ({ value: await load(loadSignal) }),
    });
    return value;
  }

  /** Leaves the provider alone for a while, and returns the error that says why. */
  backOff(reason: string, ms: number = this.shared.settings.SEARCH_BACKOFF): Promise<DevtoolsError> {
    return this.shared.backoffs.start(this.account, reason, ms);
  }

  requireNoBackoff(): Promise<void> {
    return this.shared.backoffs.requireNone(this.account);
  }

  private async waitForTurn(signal: AbortSignal): Promise<void> {
    const giveUpAt = Date.now() + LONGEST_QUEUE_MS;
    for (;;) {
      await this.requireNoBackoff();
      if (!this.perSecond) return;
      const waitMs = await this.shared.limits.take({ name: 'search', limit: this.perSecond, seconds: 1 }, this.account);
      if (waitMs === 0) return;
      if (Date.now() + waitMs > giveUpAt) {
        const message = `Too many searches are waiting for ${this.options.provider}, which takes ${this.perSecond} a second.`;
        throw new DevtoolsError('resource_exhausted', message, { retryAfterMs: waitMs });
      }
      await pause(waitMs + WINDOW_MARGIN_MS, signal);
    }
  }
}
