import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  type AuthInfo,
  classifyInboundRequest,
  createMcpHandler,
  type JSONRPCRequest,
  type McpHttpHandler,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Peer } from '../catalog/index.ts';
import { decodeMessage, type Era, ResourceChanges, ServerFactory } from '../protocol/index.ts';
import { answeringInJson } from './json-answers.ts';
import { readMessageBody } from './message-body.ts';
import type { NetworkPeer } from './reception.ts';
import { SharedServer } from './shared-server.ts';
import { atExpiry } from './token-expiry.ts';

const STATELESS_REVISION = '2026-07-28';
const SHARED_METHODS = new Set(['tools/call', 'tools/list']);
const BOTH_TYPES = 'application/json, text/event-stream';

interface Candidate {
  id?: unknown;
  method?: string;
  params?: { name?: unknown };
}

/** Streamable HTTP without sessions. Well-formed tool calls take the shared servers; the SDK's handler judges all else. */
@Injectable()
export class StreamableHttp implements OnModuleInit {
  private readonly shared: Record<Era, SharedServer>;
  private readonly handler: McpHttpHandler;
  private readonly handleWithSdk: Record<'events' | 'json', ReturnType<typeof toNodeHandler>>;

  constructor(
    factory: ServerFactory,
    private readonly changes: ResourceChanges,
  ) {
    this.shared = { legacy: new SharedServer(factory), modern: new SharedServer(factory) };
    this.handler = createMcpHandler(({ authInfo, era }) => factory.forPeer(() => peerIn(authInfo), era));
    changes.on('changed', (uri) => this.handler.notify.resourceUpdated(uri));
    const inJson = answeringInJson(this.handler.fetch, (options) =>
      factory.forPeer(() => peerIn(options?.authInfo), 'legacy'),
    );
    this.handleWithSdk = { events: toNodeHandler(this.handler), json: toNodeHandler({ fetch: inJson }) };
  }

  async onModuleInit(): Promise<void> {
    await Promise.all([this.shared.legacy.connect('legacy'), this.shared.modern.connect('modern')]);
  }

  /** Throws, with the response untouched, if the body cannot be read. */
  async serve(request: IncomingMessage, response: ServerResponse, peer: NetworkPeer): Promise<void> {
    const body = request.method === 'POST' ? decodeMessage(await readMessageBody(request)) : undefined;
    const { headers } = request;
    const accept = headers.accept || '*/*';
    const acceptsJson = accept.includes('application/json') || accept.includes('*/*');
    const acceptsEvents = accept.includes('text/event-stream');

    const era = acceptsJson ? sharedEraOf(request, body) : undefined;
    if (era) {
      this.shared[era].serve(body as JSONRPCRequest, { peer, response, acceptsEvents });
      return;
    }
    this.changes.dropDenied(body, peer);
    // The token itself stays here: nothing further in needs it.
    const auth: AuthInfo = { token: '', clientId: peer.caller.id, scopes: [], extra: { peer } };
    response.on(
      'close',
      atExpiry(peer.expiresAt, () => response.destroy()),
    );
    if (acceptsJson) headers.accept = BOTH_TYPES;
    await this.handleWithSdk[acceptsEvents ? 'events' : 'json'](Object.assign(request, { auth }), response, body);
  }

  /** Ends the streams that wait for change events. */
  close(): Promise<void> {
    return this.handler.close();
  }
}

function peerIn(auth: AuthInfo | undefined): Peer {
  return auth?.extra?.peer as Peer;
}

/** The era whose shared server may take the request, if the SDK's handler would have nothing to object to. */
function sharedEraOf({ headers }: IncomingMessage, body: unknown): Era | undefined {
  const { id, method = '', params }: Candidate = body ?? {};
  if (id === undefined || !SHARED_METHODS.has(method)) return undefined;

  const version = headers['mcp-protocol-version']?.toString();
  const mcpMethodHeader = headers['mcp-method']?.toString();
  const mcpNameHeader = headers['mcp-name']?.toString();
  const route = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: version,
    mcpMethodHeader,
    mcpNameHeader,
    body,
  });
  if (route.kind === 'legacy') return !version || SUPPORTED_PROTOCOL_VERSIONS.includes(version) ? 'legacy' : undefined;
  const routed = version === STATELESS_REVISION && mcpMethodHeader === method && mcpNameHeader === params?.name;
  return route.kind === 'modern' && routed ? 'modern' : undefined;
}
