import type { Settings } from '@devtools/platform/config';
import { SETTINGS, VERSION } from '@devtools/platform/runtime';
import { type Implementation, Server, type ServerCapabilities, type ServerContext } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import { Catalog, type Peer, ToolLister } from '../catalog/index.ts';
import { Pipeline } from '../pipeline/index.ts';
import { arrivalOf, asProtocolError } from './arrival.ts';
import type { Era } from './messages.ts';
import { Offerings } from './offerings.ts';
import { RequestStateSigner } from './request-state.ts';
import { ResourceChanges } from './resource-changes.ts';

/** Lists differ by caller, and follow the policy as it is reloaded. */
const PER_CALLER = { cacheScope: 'private', ttlMs: 60_000 } as const;
const CACHE_HINTS = {
  'server/discover': PER_CALLER,
  'tools/list': PER_CALLER,
  'prompts/list': PER_CALLER,
  'resources/list': PER_CALLER,
  'resources/templates/list': PER_CALLER,
};

/** Builds the SDK's servers. They hold no state of ours, so they are cheap, and one can serve many peers. */
@Injectable()
export class ServerFactory {
  readonly serverInfo: Implementation;
  readonly capabilities: ServerCapabilities;

  constructor(
    private readonly pipeline: Pipeline,
    private readonly lister: ToolLister,
    private readonly offerings: Offerings,
    private readonly changes: ResourceChanges,
    private readonly signer: RequestStateSigner,
    catalog: Catalog,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.serverInfo = { name: settings.MCP_SERVER_NAME, version: VERSION };
    const { resources, prompts } = catalog;
    this.capabilities = {
      tools: {},
      logging: {},
      ...(resources.length > 0 && { resources: { subscribe: changes.offered }, completions: {} }),
      ...(prompts.length > 0 && { prompts: {}, completions: {} }),
    };
  }

  /** For one connection or request. `peer` is asked afresh each time, since a caller's groups can change. */
  forPeer(peer: () => Peer, era: Era): Server {
    const server = this.create(peer, this.lister.instructions(peer()));
    this.changes.serve(server, era, peer);
    return server;
  }

  /** For many peers at once; it must never be sent a handshake. */
  shared(peerOf: (context: ServerContext) => Peer): Server {
    return this.create(peerOf);
  }

  private create(peerOf: (context: ServerContext) => Peer, instructions?: string): Server {
    const server = new Server(this.serverInfo, {
      capabilities: this.capabilities,
      instructions,
      cacheHints: CACHE_HINTS,
      requestState: { verify: (state, context) => this.signer.open(state, peerOf(context).caller, context) },
    });
    server.setRequestHandler('tools/list', (_request, context) => ({ tools: this.lister.list(peerOf(context)) }));
    server.setRequestHandler('tools/call', ({ params }, context) => {
      const arrival = arrivalOf(peerOf(context), context);
      return this.pipeline
        .callTool({ name: params.name, arguments: params.arguments, ...arrival })
        .then((result) => this.signer.seal(result, arrival.peer.caller), asProtocolError);
    });
    this.offerings.serve(server, peerOf);
    return server;
  }
}
