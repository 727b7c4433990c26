import { excessIn } from '@devtools/platform/call';
import { MEGABYTE, megabytes } from '@devtools/platform/units';
import { INVALID_REQUEST, PARSE_ERROR, ProtocolError, type RequestId } from '@modelcontextprotocol/server';

export const MAX_MESSAGE_BYTES = 8 * MEGABYTE;
export const TOO_LARGE = `The message is larger than the limit of ${megabytes(MAX_MESSAGE_BYTES)}.`;
const MAX_BATCH = 100;

/** Other spellings that some clients use. */
const METHOD_ALIASES = new Map([
  ['tools.list', 'tools/list'],
  ['tools.call', 'tools/call'],
]);
/** What a bare `initialize` is taken to have said. */
const BARE_HANDSHAKE = {
  protocolVersion: '2025-03-26',
  capabilities: {},
  clientInfo: { name: 'unknown', version: '0' },
};

/** The SDK's names for the revisions with a handshake, and for the stateless ones. */
export type Era = 'legacy' | 'modern';

interface Envelope {
  method?: unknown;
  params?: { arguments?: unknown };
}

export interface ErrorReply {
  jsonrpc: '2.0';
  id: RequestId | null;
  error: { code: number; message: string };
}

/** Parses what any transport received, and puts other dialects into standard MCP. The SDK judges the rest. */
export function decodeMessage(text: string): unknown {
  let message: unknown;
  try {
    message = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new ProtocolError(PARSE_ERROR, 'Parse error: the message is not valid JSON.');
  }
  const parts: unknown[] = Array.isArray(message) ? message : [message];
  if (parts.length > MAX_BATCH) throw new ProtocolError(INVALID_REQUEST, `A batch may hold ${MAX_BATCH} messages.`);
  for (const part of parts) if (isObject(part)) standardise(part);
  const excess = excessIn(message);
  if (excess) throw new ProtocolError(INVALID_REQUEST, `The message ${excess}.`);
  return message;
}

export function errorReply(id: RequestId | null, code: number, message: string): ErrorReply {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

function standardise(message: Envelope): void {
  if (typeof message.method !== 'string') return;
  message.method = METHOD_ALIASES.get(message.method) ?? message.method;
  const { params } = message;
  if (message.method === 'initialize') message.params = { ...BARE_HANDSHAKE, ...params };
  else if (params === null) delete message.params;
  else if (params?.arguments === null) delete params.arguments;
  else if (typeof params?.arguments === 'string') params.arguments = decodeArguments(params.arguments);
}

/** Models write arguments as JSON text, and some clients pass that on as it is. */
function decodeArguments(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    return text;
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
