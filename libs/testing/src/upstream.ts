import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface RecordedRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status?: number;
  headers?: OutgoingHttpHeaders;
  body?: string | Uint8Array;
  json?: unknown;
}

/** Returns a reply, undefined for a 404, or `'handled'` once it has taken the response over. */
type Handler = (request: RecordedRequest, response: ServerResponse) => Answer | Promise<Answer>;
type Answer = Reply | 'handled' | undefined;

export interface Upstream {
  /** An origin on loopback. */
  url: string;
  port: number;
  requests: RecordedRequest[];
  /** Replace it to change the upstream's behaviour. */
  handle: Handler;
  stop(): Promise<void>;
}

/** A stand-in for an outside HTTP service. */
export async function startUpstream(handle: Handler = () => undefined): Promise<Upstream> {
  const server = createServer((incoming, response) => {
    buffer(incoming)
      .then(async (body) => {
        const url = new URL(incoming.url ?? '/', upstream.url);
        const request = { method: incoming.method ?? 'GET', url, headers: incoming.headers, body };
        upstream.requests.push(request);
        const answer = await upstream.handle(request, response);
        if (answer !== 'handled') send(response, answer ?? { status: 404 });
      })
      .catch((error: Error) => response.destroy(error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const upstream: Upstream = {
    url: `http://127.0.0.1:${port}`,
    port,
    requests: [],
    handle,
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  return upstream;
}

function send(response: ServerResponse, { status = 200, headers, body, json }: Reply): void {
  const type = json === undefined ? {} : { 'content-type': 'application/json' };
  response.writeHead(status, { ...type, ...headers }).end(json === undefined ? body : JSON.stringify(json));
}
