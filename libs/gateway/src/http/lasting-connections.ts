import type { IncomingMessage } from 'node:http';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import { observedGauge } from '@devtools/platform/telemetry';
import { MEGABYTE } from '@devtools/platform/units';
import { Inject, Injectable } from '@nestjs/common';
import { countRefusal } from '../pipeline/index.ts';
import { serveConnection, ServerFactory } from '../protocol/index.ts';
import { type NetworkPeer, Reception } from './reception.ts';
import { atExpiry } from './token-expiry.ts';

export interface Socket {
  send(text: string): void;
  /** Keeps proxies from closing a quiet connection. */
  keepAlive(): void;
  end(reason: string): void;
  /** What has been sent and not yet taken by the client. */
  unsentBytes(): number;
}

export interface LastingConnection {
  receive(text: string): void;
  refuseRequests(reason: string): void;
  /** Also call it when the client has left. */
  close(reason: string): void;
}

const KEEP_ALIVE_MS = 15_000;
const MOST_PER_CALLER = 1000;
const MOST_UNSENT_BYTES = 64 * MEGABYTE;

/** What SSE and WebSocket have in common. A connection ends when it is idle, or its token expires or is withdrawn. */
@Injectable()
export class LastingConnections {
  private readonly open = new Map<LastingConnection, string>();

  constructor(
    private readonly factory: ServerFactory,
    private readonly reception: Reception,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    observedGauge('devtools.connections.open', 'SSE and WebSocket connections.', () => this.open.size);
  }

  requireRoomFor({ caller }: NetworkPeer): void {
    if ([...this.open.values()].filter((id) => id === caller.id).length < MOST_PER_CALLER) return;
    countRefusal('overloaded');
    throw new DevtoolsError('resource_exhausted', `You have ${MOST_PER_CALLER} connections open.`, {
      retryAfterMs: 1000,
    });
  }

  serve(request: IncomingMessage, firstPeer: NetworkPeer, socket: Socket): LastingConnection {
    let peer = firstPeer;
    let inbox = Promise.resolve();
    const idle: NodeJS.Timeout = setTimeout(
      () => (served.busy ? idle.refresh() : connection.close('The connection was idle.')),
      this.settings.MCP_SESSION_TIMEOUT,
    );
    const forgetExpiry = atExpiry(peer.expiresAt, () => connection.close('The token has expired.'));
    const keepAlive = setInterval(() => socket.keepAlive(), KEEP_ALIVE_MS);

    function send(text: string): void {
      idle.refresh();
      if (socket.unsentBytes() > MOST_UNSENT_BYTES) connection.close('The client is not reading.');
      else socket.send(text);
    }
    const served = serveConnection({ send }, (era) => this.factory.forPeer(() => peer, era));

    const connection: LastingConnection = {
      // Signing in again for each message is cheap, and follows keys and groups as they are reloaded.
      receive: (text) => {
        idle.refresh();
        inbox = inbox
          .then(async () => {
            peer = await this.reception.identify(request, peer.transport);
            served.receive(text);
          })
          .catch((error: unknown) => connection.close(messageOf(error)));
      },
      refuseRequests: (reason) => served.refuseRequests(reason),
      close: (reason) => {
        if (!this.open.delete(connection)) return;
        clearTimeout(idle);
        clearInterval(keepAlive);
        forgetExpiry();
        void served.close().finally(() => socket.end(reason));
      },
    };
    this.open.set(connection, peer.caller.id);
    return connection;
  }

  /** A busy connection would otherwise hold up shutting down, and then lose its last calls half done. */
  refuseRequests(): void {
    for (const connection of this.open.keys())
      connection.refuseRequests('The server is shutting down, and has not run this. Connect again.');
  }

  closeAll(): void {
    for (const connection of this.open.keys()) connection.close('The server is shutting down.');
  }
}
