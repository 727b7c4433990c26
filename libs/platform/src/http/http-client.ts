import type { OnApplicationShutdown } from '@nestjs/common';
import type { Settings } from '../config/index.ts';
import { VERSION } from '../runtime/index.ts';
import { MEGABYTE } from '../units/index.ts';
import { BodyBudget } from './body-budget.ts';
import { EgressGuard, type Resolver } from './egress-guard.ts';
import { Exchange, type Network } from './exchange.ts';
import type { Http, HttpRequest } from './request.ts';
import { HttpResponse, type HttpStream } from './response.ts';
import { type ProxySettings, Routes } from './routes.ts';

const MAX_ARRIVING_BYTES = 384 * MEGABYTE;

/** Every outbound request. Used directly, it treats the address as a caller's and guards it. */
export class HttpClient implements Http, OnApplicationShutdown {
  private constructor(private readonly network: Network) {}

  static create(
    settings: ProxySettings & Pick<Settings, 'EGRESS_ALLOW_PRIVATE' | 'MCP_USER_AGENT'>,
    resolver?: Resolver,
  ): HttpClient {
    const routes = new Routes(settings, new EgressGuard(settings.EGRESS_ALLOW_PRIVATE, resolver));
    const userAgent = settings.MCP_USER_AGENT ?? `mcp-devtools/${VERSION}`;
    return new HttpClient({ routes, userAgent, budget: new BodyBudget(MAX_ARRIVING_BYTES) });
  }

  /** For an address that the operator set. Its origin may be private; every other is still guarded. */
  forOrigin(url: string | URL): Http {
    return new HttpClient({ ...this.network, trustedOrigin: new URL(url).origin });
  }

  async request(url: string | URL, options: HttpRequest): Promise<HttpResponse> {
    const response = await this.stream(url, options);
    return new HttpResponse(response, Buffer.concat(await response.body.toArray()));
  }

  async stream(url: string | URL, options: HttpRequest): Promise<HttpStream> {
    return new Exchange(this.network, url, options).open();
  }

  close(): Promise<void> {
    return this.network.routes.close();
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }
}
