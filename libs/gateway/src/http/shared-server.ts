import type { ServerResponse } from 'node:http';
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  ProtocolErrorCode,
  type RequestId,
  type Server,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Peer } from '../catalog/index.ts';
import type { Era, ServerFactory } from '../protocol/index.ts';
import { startEventStream, writeEvent } from './event-stream.ts';

interface Exchange {
  peer: Peer;
  /** The caller's own, which other callers use too. */
  id: RequestId;
  response: ServerResponse;
  acceptsEvents: boolean;
}

/**
 * One long-lived SDK server that answers the tool calls of every caller of one protocol era.
 * It spares each call a server, a web Request and a web Response of its own, which cost more than all the rest.
 */
export class SharedServer implements Transport {
  onmessage?: Transport['onmessage'];
  private readonly exchanges = new Map<RequestId, Exchange>();
  private lastId = 0;

  constructor(private readonly factory: ServerFactory) {}

  async connect(era: Era): Promise<void> {
    // Only `serveStdio` can put a lasting server into the stateless era.
    if (era === 'modern') serveStdio(() => this.createServer(), { transport: this });
    else await this.createServer().connect(this);
  }

  serve(request: JSONRPCRequest, exchange: Omit<Exchange, 'id'>): void {
    const id = ++this.lastId;
    this.exchanges.set(id, { id: request.id, ...exchange });
    exchange.response.on('close', () => this.cancel(id));
    this.onmessage?.({ ...request, id });
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if ('method' in message) this.notify(message, options?.relatedRequestId);
    else if (message.id !== undefined) this.answer(message, message.id);
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}

  private createServer(): Server {
    return this.factory.shared(({ mcpReq }) => {
      const exchange = this.exchanges.get(mcpReq.id);
      if (!exchange) throw new Error('The caller has left.');
      return exchange.peer;
    });
  }

  /** The answer becomes a stream at the first notification, such as progress. */
  private notify(message: JSONRPCMessage, id?: RequestId): void {
    const exchange = id === undefined ? undefined : this.exchanges.get(id);
    if (!exchange?.acceptsEvents) return;
    if (!exchange.response.headersSent) startEventStream(exchange.response);
    writeEvent(exchange.response, 'message', JSON.stringify(message));
  }

  private answer(message: JSONRPCMessage, id: RequestId): void {
    const exchange = this.exchanges.get(id);
    if (!exchange) return;
    this.exchanges.delete(id);
    const { response } = exchange;
    const text = JSON.stringify(Object.assign(message, { id: exchange.id }));
    if (response.headersSent) {
      writeEvent(response, 'message', text);
      response.end();
      return;
    }
    const lacksCapability =
      'error' in message && message.error.code === ProtocolErrorCode.MissingRequiredClientCapability;
    response.writeHead(lacksCapability ? 400 : 200, {
      'content-type': 'application/json',
      'content-length': Buffer.byteLength(text),
    });
    response.end(text);
  }

  private cancel(requestId: RequestId): void {
    if (this.exchanges.delete(requestId))
      this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
  }
}
