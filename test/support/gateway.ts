import { hash } from 'node:crypto';
import { type IncomingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Platform, type PlatformOptions, ROOT, startPlatform } from '@devtools/testing';
import { onTestFinished } from 'vitest';

export const WITH_PROBE = ['--app', join(ROOT, 'test/fixtures/probe-plugin.ts')];
export const WITH_CONFORMANCE = ['--app', join(ROOT, 'test/fixtures/conformance-plugin.ts')];

/** An entry of config.yaml for the key `NAME-key`. */
export function keyEntry(name: string, more = {}) {
  return { name, sha256: hash('sha256', `${name}-key`), ...more };
}

/** A gateway with the probe plugin, for the current test alone. */
export async function gatewayForTest({ args = [], ...options }: Partial<PlatformOptions> = {}) {
  const platform = await startPlatform({ shape: 'http', args: [...WITH_PROBE, ...args], ...options });
  onTestFinished(() => platform.stop());
  return platform;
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

export function logsOf(platform: Platform, message: string) {
  const lines = platform.stderr.split('\n').filter((line) => line.includes(`"msg":"${message}"`));
  return lines.map((line) => JSON.parse(line));
}
