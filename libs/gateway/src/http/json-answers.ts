import {
  isLegacyRequest,
  type McpHttpHandler,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';

type Fetch = McpHttpHandler['fetch'];

/** For clients that do not ask for event streams, with which the SDK's handler answers all of the handshake era. */
export function answeringInJson(handle: Fetch, createServer: (options: Parameters<Fetch>[1]) => Server): Fetch {
  return async (request, options) => {
    if (request.method !== 'POST' || !(await isLegacyRequest(request, options?.parsedBody)))
      return handle(request, options);

    const server = createServer(options);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    request.signal.addEventListener('abort', () => void server.close());
    return transport.handleRequest(request, options).finally(() => server.close());
  };
}
