import { hash } from 'node:crypto';
import { type IncomingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';

/** An entry of config.yaml for the key `NAME-key`. */
export function keyEntry(name: string, more = {}) {
  return { name, sha256: hash('sha256', `${name}-key`), ...more };
}

export function toolCall(name: string, input = {}, id: string | number = 1) {
  return { jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: input } };
}

/** The same call in the stateless revision, with the headers that it needs. */
export function statelessCall(name: string, input = {}, id: string | number = 1) {
  const call = toolCall(name, input, id);
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  return {
    body: { ...call, params: { ...call.params, _meta } },
    headers: { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': name },
  };
}

interface Sent {
  method?: string;
  body?: unknown;
  token?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A bare request, since `fetch` will not send a `Host` of one's choosing. An event stream gives its last message. */
export function send(url: string, { body, method = body ? 'POST' : 'GET', token, headers, signal }: Sent = {}) {
  const all = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...(token && { authorization: `Bearer ${token}` }),
    ...headers,
  };
  return new Promise<{ status: number; headers: IncomingHttpHeaders; json: ReturnType<typeof JSON.parse> }>(
    (resolve, reject) => {
      request(url, { method, headers: all, signal }, (response) => {
        text(response)
          .then((received) => ({
            status: response.statusCode!,
            headers: response.headers,
            json: JSON.parse(/[[{].*(?=\s*$)/.exec(received)?.[0] ?? 'null'),
          }))
          .then(resolve, reject);
      })
        .on('error', reject)
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    },
  );
}
