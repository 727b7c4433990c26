import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { DevtoolsError } from '@devtools/platform/errors';
import { Injectable } from '@nestjs/common';
import { type WebSocket, WebSocketServer } from 'ws';
import { MAX_MESSAGE_BYTES } from '../protocol/index.ts';
import { FailureFilter, type HttpFailure } from './failure.filter.ts';
import { LastingConnections } from './lasting-connections.ts';
import { type NetworkPeer, Reception } from './reception.ts';

const GOING_AWAY = 1001;
/** The protocol allows a reason of 123 bytes. */
const LONGEST_REASON = 40;

/** MCP on `/ws`, one message to a frame. */
@Injectable()
export class WebSockets {
  private readonly server = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols: (offered) => offered.has('mcp') && 'mcp',
  });

  constructor(
    private readonly reception: Reception,
    private readonly connections: LastingConnections,
    private readonly failures: FailureFilter,
  ) {}

  async upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on('error', () => {});
    try {
      this.reception.requireOwnSite(request);
      if (request.url?.split('?')[0] !== '/ws') throw new DevtoolsError('not_found', 'WebSocket is served at /ws.');
      const peer = await this.reception.identify(request, 'ws');
      this.connections.requireRoomFor(peer);
      this.server.handleUpgrade(request, socket, head, (webSocket) => this.serve(webSocket, request, peer));
    } catch (error) {
      socket.end(asHttpResponse(this.failures.describe(error, request)));
    }
  }

  private serve(webSocket: WebSocket, request: IncomingMessage, peer: NetworkPeer): void {
    const connection = this.connections.serve(request, peer, {
      send: (text) => webSocket.send(text),
      keepAlive: () => webSocket.ping(),
      end: (reason) => webSocket.close(GOING_AWAY, reason.slice(0, LONGEST_REASON)),
      unsentBytes: () => webSocket.bufferedAmount,
    });
    webSocket.on('message', (data: Buffer) => connection.receive(data.toString()));
    webSocket.on('error', () => connection.close('The connection failed.'));
    webSocket.on('close', () => connection.close('The client has left.'));
  }
}

function asHttpResponse({ status, headers, body }: HttpFailure): string {
  const lines = Object.entries({ ...headers, 'content-type': 'application/json', connection: 'close' }).map(
    ([name, value]) => `${name}: ${value}`,
  );
  return [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...lines, '', JSON.stringify(body)].join('\r\n');
}
