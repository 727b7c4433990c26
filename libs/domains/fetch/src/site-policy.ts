import { digestOf } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, refuseDeniedDomain } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { Cache } from '@devtools/platform/state';
import { Inject, Injectable } from '@nestjs/common';
import { isAllowedByRobots, readRobots } from './robots.ts';

const ROBOTS_FRESH_MS = 3_600_000;
const ROBOTS_KEPT_MS = 23 * ROBOTS_FRESH_MS;

/** The operator's rules on which sites may be fetched. Private addresses are the egress guard's concern. */
@Injectable()
export class SitePolicy {
  /** Part of every cache key, so that a page cached under other rules is never served under these. */
  readonly fingerprint: string;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly http: HttpClient,
    private readonly cache: Cache,
  ) {
    const { FETCH_DENY_DOMAINS, FETCH_RESPECT_ROBOTS, EGRESS_ALLOW_PRIVATE, MCP_USER_AGENT } = settings;
    this.fingerprint = digestOf(
      JSON.stringify([FETCH_DENY_DOMAINS, FETCH_RESPECT_ROBOTS, EGRESS_ALLOW_PRIVATE, MCP_USER_AGENT]),
    );
  }

  /** Throws if the URL may not be requested. */
  async check(url: URL, signal: AbortSignal): Promise<void> {
    refuseDeniedDomain(url, this.settings.FETCH_DENY_DOMAINS);
    if (!this.settings.FETCH_RESPECT_ROBOTS || url.pathname === '/robots.txt') return;
    const { value: rules } = await this.cache.get({
      name: 'robots',
      key: [url.origin, this.fingerprint],
      freshMs: ROBOTS_FRESH_MS,
      staleMs: ROBOTS_KEPT_MS,
      signal,
      load: async (loadSignal) => ({
        value: await readRobots(this.http, url.origin, {
          signal: loadSignal,
          beforeHop: (hop) => refuseDeniedDomain(hop, this.settings.FETCH_DENY_DOMAINS),
        }),
      }),
    });
    if (isAllowedByRobots(rules, url, this.settings.MCP_USER_AGENT ?? 'mcp-devtools')) return;
    throw new DevtoolsError(
      'permission_denied',
      `The robots.txt of ${url.host} disallows this page, and the operator has turned on FETCH_RESPECT_ROBOTS.`,
    );
  }
}
