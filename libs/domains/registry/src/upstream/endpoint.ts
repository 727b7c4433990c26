import { pause } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import type { HttpClient, HttpRequest, HttpResponse } from '@devtools/platform/http';
import { type Cache, type CacheRequest, type Loaded, type RateLimits, UNCHANGED } from '@devtools/platform/state';
import { MEGABYTE } from '@devtools/platform/units';
import type { RegistryConfig } from './config.ts';
import type { DocumentParser } from './document-parser.ts';
import type { Format } from './format.ts';
import { isFound } from './is-found.ts';
import type { Address } from './locate.ts';
import { isBeneath } from './urls.ts';

const MAX_DOCUMENT_BYTES = 128 * MEGABYTE;
const REQUEST_TIMEOUT_MS = 30_000;
const STALE_MS = 24 * 3_600_000;
/** Someone who has just published a package should not have to wait long to find it. */
const MISSING_FRESH_MS = 30_000;
const MAX_QUEUE_SECONDS = 10;

export interface Request extends Pick<HttpRequest, 'method' | 'json' | 'retries'> {
  headers?: Record<string, string | undefined>;
}

/** @param path relative to the registry's address, or a whole URL that the registry gave */
export type Send = (path: string, request?: Request) => Promise<HttpResponse>;

export interface Facilities {
  http: HttpClient;
  cache: Cache;
  limits: RateLimits;
  parser: DocumentParser;
  config: RegistryConfig;
}

/** One registry, as one call sees it: cached, logged in, and guarded unless the operator chose it. */
export class Endpoint {
  /** Whether anything read so far came from the cache because the registry failed. */
  servedStale = false;

  constructor(
    private readonly facilities: Facilities,
    private readonly upstream: string,
    readonly address: Address,
    private readonly signal: AbortSignal,
  ) {}

  get url(): string {
    return this.address.url;
  }

  /** Undefined when the registry has no such document. */
  read<T>(path: string, format: Format<T>): Promise<T | undefined> {
    return this.cached<T>(`${format.id} ${path}`, async (signal, previous) => {
      if (format.publicPerSecond && this.address.isPublic)
        await this.awaitTurn(format.id, format.publicPerSecond, signal);
      const headers = { accept: format.accept, 'if-none-match': previous?.validator };
      const response = await this.send(path, { headers }, signal);
      if (response.status === 304 && previous) return UNCHANGED;

      const isHidden = format.hidesMissingAs401 && response.status === 401 && !this.address.authorization;
      if (isHidden || !isFound(response)) return this.loaded<T>(undefined);
      const document = { host: response.url.host, headers: response.headers, body: response.body };
      return { value: await this.facilities.parser.parse(format, document, signal), validator: response.headers.etag };
    });
  }

  /** Caches the outcome of an exchange that takes several requests. */
  remember<T>(what: string, load: (send: Send) => Promise<T | undefined>): Promise<T | undefined> {
    return this.cached<T>(what, async (signal) =>
      this.loaded(await load((path, request = {}) => this.send(path, request, signal))),
    );
  }

  /** Uncached. */
  send(path: string, { headers, ...request }: Request, signal = this.signal): Promise<HttpResponse> {
    const { http, config } = this.facilities;
    const url = URL.parse(path, this.url);
    if (!url) throw new DevtoolsError('unavailable', `${this.url} gave a link that is not a URL.`);

    const isTrusted = this.address.isTrusted || (this.mayUseEntries && config.entryFor(url.href) !== undefined);
    return (isTrusted ? http.forOrigin(url) : http).request(url, {
      ...request,
      upstream: this.upstream,
      signal,
      maxBytes: MAX_DOCUMENT_BYTES,
      timeoutMs: REQUEST_TIMEOUT_MS,
      headers: (hop) => ({
        ...headers,
        authorization: (hop.origin === url.origin ? headers?.authorization : undefined) ?? this.loginFor(hop),
      }),
    });
  }

  /** Asked for each hop of a redirect, so that a login goes only beneath the address that it was set for. */
  private loginFor({ href }: URL): string | undefined {
    const { authorization, isPublic } = this.address;
    const isSettled = (authorization !== undefined || isPublic) && isBeneath(href, this.url);
    if (isSettled) return authorization;
    return this.mayUseEntries ? this.facilities.config.authorizationFor(href) : undefined;
  }

  /** A stranger's registry could name the operator's token service in its challenge, and be handed the token. */
  private get mayUseEntries(): boolean {
    return this.address.isTrusted || this.facilities.config.hasEntryAt(new URL(this.url).origin);
  }

  private loaded<T>(value: T | undefined): Loaded<T | null> {
    const { PACKAGE_CACHE_TTL } = this.facilities.config.settings;
    return value === undefined ? { value: null, freshMs: Math.min(MISSING_FRESH_MS, PACKAGE_CACHE_TTL) } : { value };
  }

  private async cached<T>(what: string, load: CacheRequest<T | null>['load']): Promise<T | undefined> {
    const { cache, config } = this.facilities;
    const { value, stale } = await cache.get({
      name: 'registry',
      key: [this.url, this.address.isTrusted, this.address.authorization, what],
      freshMs: config.settings.PACKAGE_CACHE_TTL,
      staleMs: STALE_MS,
      signal: this.signal,
      load,
    });
    // An old "not found" must not pass for today's answer.
    if (stale && value === null)
      throw new DevtoolsError('unavailable', `${new URL(this.url).host} is down or rate limited.`);
    this.servedStale ||= stale;
    return value ?? undefined;
  }

  private async awaitTurn(name: string, limit: number, signal: AbortSignal): Promise<void> {
    for (let waited = 0; waited < MAX_QUEUE_SECONDS; waited++) {
      const ms = await this.facilities.limits.take({ name, limit, seconds: 1 }, 'all');
      if (ms === 0) return;
      await pause(ms, signal);
    }
    throw new DevtoolsError('resource_exhausted', `${new URL(this.url).host} allows ${limit} such request a second.`);
  }
}
