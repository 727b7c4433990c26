import type { Client, FetchLike } from '@modelcontextprotocol/client';
import { config } from 'zod/v4/core';

export async function connectMcp(endpoint: URL, fetch: FetchLike): Promise<Client> {
  // Otherwise the SDK's schemas try `eval` as they load, which the Content-Security-Policy reports.
  config({ jitless: true });
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'console', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new StreamableHTTPClientTransport(endpoint, { fetch }));
  return client;
}
