import type { IncomingMessage } from 'node:http';
import { isLoopbackHost, type Settings } from '@devtools/platform/config';
import { DevtoolsError, hasCode } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import { Inject, Injectable } from '@nestjs/common';
import { Authenticator } from '../access/index.ts';
import { Catalog, type Peer } from '../catalog/index.ts';
import { Addresses } from '../core/index.ts';
import { countRefusal } from '../pipeline/index.ts';

export interface NetworkPeer extends Peer {
  readonly baseUrl: string;
  /** When the peer's token ends, in milliseconds since the epoch. */
  readonly expiresAt?: number;
}

/** A browser cannot set a header on a WebSocket, so it offers its token as a subprotocol. */
const TOKEN_AS_SUBPROTOCOL = /(?:^|,)\s*bearer\.([^\s,]+)/;

/** Checks where a network request comes from and who sends it, for routes and WebSocket upgrades alike. */
@Injectable()
export class Reception {
  private readonly hostNames: Set<string>;
  /** Nearly every request repeats the one before. */
  private lastGoodHost?: string;

  constructor(
    private readonly authenticator: Authenticator,
    private readonly addresses: Addresses,
    private readonly catalog: Catalog,
    @Inject(SETTINGS) settings: Settings,
  ) {
    const allowed = settings.MCP_ALLOWED_HOSTS.map((host) =>
      hostNameIn(host.includes('://') ? host : `http://${host}`),
    );
    this.hostNames = new Set([hostNameIn(addresses.baseUrl), ...allowed]);
  }

  /** Keeps out other sites' pages, and names of theirs that have been pointed at this machine. */
  requireOwnSite({ headers: { host = '', origin } }: IncomingMessage): void {
    if (host !== this.lastGoodHost) {
      const name = hostNameIn(`http://${host}`);
      // A gateway that does not know its name always demands a token, which such a page lacks.
      if (!name || !(this.addresses.unnamed || this.isOwn(name))) refuse(`Host ${host}`);
      this.lastGoodHost = host;
    }
    if (origin === undefined || this.isOwn(hostNameIn(origin)) || URL.parse(origin)?.host === host) return;
    refuse(`Origin ${origin}`);
  }

  async identify(request: IncomingMessage, transport: Peer['transport']): Promise<NetworkPeer> {
    const { headers } = request;
    try {
      const { caller, expiresAt } = await this.authenticator.identify(tokenOf(request));
      const baseUrl = this.addresses.baseUrlFor(headers.host);
      const trace = transport === 'http' ? headers : undefined;
      return { caller, expiresAt, transport, baseUrl, trace, ...this.choicesIn(request) };
    } catch (error) {
      if (hasCode(error, 'unauthenticated')) countRefusal('unauthenticated');
      else if (hasCode(error, 'permission_denied')) countRefusal('forbidden');
      throw error;
    }
  }

  /** The headers are for a client that signs in only if its address equals the OAuth resource, which has no query. */
  private choicesIn({ url = '', headers }: IncomingMessage): Pick<Peer, 'toolsets' | 'namespace'> {
    const query = url.includes('?') ? new URLSearchParams(url.slice(url.indexOf('?'))) : undefined;
    function chosen(name: string): string[] {
      return query?.has(name) ? query.getAll(name) : [headers[`x-mcp-${name}`] ?? []].flat();
    }
    const toolsets = chosen('toolsets').flatMap((names) => names.toLowerCase().match(/[^\s,]+/g) ?? []);
    this.catalog.requireToolsets(toolsets, 'toolsets');
    return { toolsets: toolsets.length > 0 ? toolsets : undefined, namespace: chosen('namespace')[0] || undefined };
  }

  private isOwn(name: string): boolean {
    return name !== '' && (isLoopbackHost(name) || this.hostNames.has(name));
  }
}

export function tokenOf({ headers }: IncomingMessage): string | undefined {
  return (
    /^bearer\s+(.+)$/i.exec(headers.authorization ?? '')?.[1] ??
    TOKEN_AS_SUBPROTOCOL.exec(headers['sec-websocket-protocol'] ?? '')?.[1]
  );
}

function hostNameIn(url: string): string {
  return URL.parse(url)?.hostname ?? '';
}

function refuse(what: string): never {
  countRefusal('bad_origin');
  throw new DevtoolsError(
    'permission_denied',
    `${what} is not allowed. The operator can add it with --base-url or MCP_ALLOWED_HOSTS.`,
  );
}
