import { type Peer, ToolLister } from '@devtools/gateway/catalog';
import { Pipeline } from '@devtools/gateway/pipeline';
import { StatusReporter } from '@devtools/gateway/status';
import { LOCAL_CALLER } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { isInputRequiredResult } from '@modelcontextprotocol/server';
import { startLocalGateway } from '../local-gateway.ts';
import type { Endpoint } from './endpoint.ts';

const peer: Peer = { caller: LOCAL_CALLER, transport: 'call' };

export async function startLocalEndpoint(settings: Settings): Promise<Endpoint> {
  const { app, close } = await startLocalGateway(settings);
  return {
    listTools: async () => app.get(ToolLister).list(peer),
    async callTool(name, input, progress) {
      const result = await app.get(Pipeline).callTool({ peer, name, arguments: input, progress });
      if (!isInputRequiredResult(result)) return result;
      throw new DevtoolsError('failed_precondition', `${name} asks its user a question, which needs an MCP client.`);
    },
    status: () => app.get(StatusReporter).report(peer.caller),
    close,
  };
}
