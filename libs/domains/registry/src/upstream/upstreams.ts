import type { Settings } from '@devtools/platform/config';
import { HttpClient } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { Cache, RateLimits } from '@devtools/platform/state';
import { Inject, Injectable } from '@nestjs/common';
import { RegistryConfig } from './config.ts';
import { DocumentParser } from './document-parser.ts';
import { Endpoint, type Facilities } from './endpoint.ts';
import type { Address } from './locate.ts';
import { asBase, authorizationIn } from './urls.ts';

/** Opens the endpoints through which every request of this domain goes. */
@Injectable()
export class Upstreams {
  readonly config: RegistryConfig;
  private readonly facilities: Facilities;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    http: HttpClient,
    cache: Cache,
    limits: RateLimits,
    parser: DocumentParser,
  ) {
    this.config = new RegistryConfig(settings);
    this.facilities = { http, cache, limits, parser, config: this.config };
  }

  /** @param upstream names it in errors and metrics */
  open(upstream: string, address: Address, signal: AbortSignal): Endpoint {
    return new Endpoint(this.facilities, upstream, address, signal);
  }

  /** For an address that is a setting or its default. */
  openConfigured(upstream: string, url: string, signal: AbortSignal): Endpoint {
    const authorization = authorizationIn(url) ?? this.config.authorizationFor(url);
    return this.open(upstream, { url: asBase(url), isTrusted: true, isPublic: false, authorization }, signal);
  }
}
