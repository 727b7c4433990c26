import { isLoopbackHost, type Settings } from '@devtools/platform/config';
import { SETTINGS } from '@devtools/platform/runtime';
import { Inject, Injectable } from '@nestjs/common';

const WILDCARD_HOSTS = new Set(['0.0.0.0', '::']);

/** Where this gateway is reached. */
@Injectable()
export class Addresses {
  readonly endpointPaths: readonly [string, ...string[]];
  /** Without a final slash. */
  baseUrl!: string;
  /** The base URL's path; empty at the root of its host. */
  readonly prefix: string;
  /** True when nothing says by which name clients know this gateway. */
  readonly unnamed: boolean;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {
    this.endpointPaths = Addresses.endpointPathsOf(settings);
    this.unnamed = !settings.MCP_BASE_URL && !isLoopbackHost(settings.MCP_SERVER_HOST);
    this.listeningOn(settings.MCP_SERVER_PORT);
    this.prefix = new URL(this.baseUrl).pathname.replace(/\/$/, '');
  }

  static endpointPathsOf({ MCP_ENDPOINT_PATH }: Settings): readonly [string, ...string[]] {
    return MCP_ENDPOINT_PATH ? [MCP_ENDPOINT_PATH] : ['/mcp', '/http'];
  }

  get endpoint(): string {
    return this.baseUrl + this.endpointPaths[0];
  }

  /** The paths at which MCP is served, each an OAuth resource of its own. */
  get resourcePaths(): string[] {
    return [...this.endpointPaths, '/sse', '/ws'];
  }

  /** A request's target as the routes know it, whether or not a proxy has already taken the prefix off. */
  withoutPrefix(target: string): string {
    const { prefix } = this;
    const isBeneath =
      target.startsWith(`${prefix}/`) && !this.endpointPaths.includes(target.replace(/\/?(\?.*)?$/, ''));
    return isBeneath ? target.slice(prefix.length) : target;
  }

  /** The port is known only now if the system chose it. */
  listeningOn(port: number): void {
    const { MCP_BASE_URL: given, MCP_SERVER_HOST: host } = this.settings;
    const named = WILDCARD_HOSTS.has(host) ? '127.0.0.1' : host;
    const url = new URL(given ?? `http://${named.includes(':') ? `[${named}]` : named}`);
    if (!given || (isLoopbackHost(url.hostname) && !/:\d+(\/|$)/.test(given))) url.port = String(port);
    this.baseUrl = url.href.replace(/\/$/, '');
  }

  /** The base URL to advertise in answer to a request with this `Host` header. */
  baseUrlFor(host: string | undefined): string {
    return !this.settings.MCP_BASE_URL && host ? `http://${host}` : this.baseUrl;
  }
}
