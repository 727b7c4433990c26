import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import type { Check } from '@devtools/gateway/status';
import { untilAborted } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, hasCode, messageOf } from '@devtools/platform/errors';
import { lazy, VERSION } from '@devtools/platform/runtime';
import { Client, type FetchLike, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Endpoint } from './endpoint.ts';
import { endpointRefusalIn, RemoteGateway } from './remote-gateway.ts';

/** The gateway sets the real deadline. */
const PATIENCE_MS = 3_600_000;

export function remoteEndpoint(address: string, settings: Settings, toolsets?: string): Endpoint {
  const gateway = new RemoteGateway(address, settings);
  if (toolsets) gateway.url.searchParams.set('toolsets', toolsets);
  const client = new Client({ name: 'mcp-devtools', version: VERSION });
  // The SDK would wait out its timeout for an answer whose stream has broken.
  const broken = new AbortController();
  const fetch = fetchThrough(gateway, (error) => broken.abort(error));
  const connected = lazy(() => client.connect(new StreamableHTTPClientTransport(gateway.url, { fetch })));

  async function ask<T>(request: () => Promise<T>): Promise<T> {
    try {
      await connected();
      return await untilAborted(request(), broken.signal);
    } catch (error) {
      throw error instanceof DevtoolsError ? error : new DevtoolsError('unavailable', messageOf(error));
    }
  }

  return {
    listTools: () => ask(async () => (await client.listTools()).tools),
    callTool: (name, input, onprogress) =>
      ask(() => client.callTool({ name, arguments: input }, { onprogress, timeout: PATIENCE_MS })),
    status: async () => (await json((await gateway.route('status')).body)) as Check[],
    async close() {
      await client.close();
      await gateway.close();
    },
  };
}

/** The SDK's own `fetch` would ignore the proxy settings. */
function fetchThrough(gateway: RemoteGateway, onBreak: (error: Error) => void): FetchLike {
  return async (url, init) => {
    const body = typeof init?.body === 'string' ? init.body : undefined;
    const response = await gateway.send(url, { body, headers: Object.fromEntries(new Headers(init?.headers)) });
    if (!response.ok && body !== undefined) throw await endpointRefusalIn(response);
    if (body !== undefined) response.body.on('error', (error) => hasCode(error, 'unavailable') && onBreak(error));
    const headers = { 'content-type': response.headers['content-type'] ?? '' };
    return new Response(Readable.toWeb(response.body), { status: response.status, headers });
  };
}
