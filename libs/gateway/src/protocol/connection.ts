import {
  INTERNAL_ERROR,
  INVALID_REQUEST,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolError,
  type Server,
  type Transport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { decodeMessage, type Era, errorReply } from './messages.ts';

/** How a lasting connection sends: stdio, a WebSocket or an SSE stream. */
export interface Wire {
  send(text: string): void;
}

export interface Connection {
  receive(text: string): void;
  /** True while a request waits for its answer. */
  readonly busy: boolean;
  /** From now on, answers each new request with this error. Those that are running go on. */
  refuseRequests(reason: string): void;
  /** Cancels whatever is still running. */
  close(): Promise<void>;
}

/** Serves MCP, of either era, on a connection that carries whole messages. */
export function serveConnection(wire: Wire, createServer: (era: Era) => Server): Connection {
  const unanswered = new Set<unknown>();
  let refusal: string | undefined;
  const transport: Transport = {
    start: async () => {},
    close: async () => {},
    async send(message) {
      if (!('method' in message)) unanswered.delete(message.id);
      wire.send(JSON.stringify(message));
    },
  };
  const served = serveStdio(({ era }) => createServer(era), { transport });

  function deliver(candidate: unknown): void {
    const message = asMessage(candidate);
    if (!message)
      return wire.send(
        JSON.stringify(errorReply(idOf(candidate), INVALID_REQUEST, 'Invalid Request: not a JSON-RPC 2.0 message.')),
      );
    if ('method' in message && 'id' in message) {
      if (refusal) return wire.send(JSON.stringify(errorReply(message.id, INTERNAL_ERROR, refusal)));
      unanswered.add(message.id);
    } else if ('method' in message && message.method === 'notifications/cancelled') {
      unanswered.delete(message.params?.requestId);
    }
    transport.onmessage?.(message);
  }

  return {
    receive(text) {
      try {
        for (const candidate of [decodeMessage(text)].flat()) deliver(candidate);
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
        wire.send(JSON.stringify(errorReply(null, error.code, error.message)));
      }
    },
    get busy() {
      return unanswered.size > 0;
    },
    refuseRequests: (reason) => (refusal = reason),
    close: () => served.close(),
  };
}

function asMessage(candidate: unknown): JSONRPCMessage | undefined {
  try {
    return parseJSONRPCMessage(candidate);
  } catch {
    return undefined;
  }
}

function idOf(candidate: unknown): string | number | null {
  const id: unknown = Reflect.get(Object(candidate), 'id');
  return typeof id === 'string' || typeof id === 'number' ? id : null;
}
