import { TestClient } from '@devtools/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { WebSocketClientTransport } from '@modelcontextprotocol/sdk/client/websocket.js';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';

/** The SDK's client on HTTP+SSE or WebSocket, and a promise of the server's ending the connection. */
export async function connectLasting(kind: 'sse' | 'ws', origin: string, token?: string, fetch = globalThis.fetch) {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  // The SDK's WebSocket client has no way of its own to send a header.
  vi.stubGlobal(
    'WebSocket',
    class extends WebSocket {
      constructor(url, protocol) {
        super(url, protocol, { headers });
      }
    },
  );
  const sdk = new Client({ name: 'tests', version: '0' });
  const url = new URL(`${origin}/${kind}`);
  await sdk.connect(
    kind === 'sse'
      ? new SSEClientTransport(url, { requestInit: { headers }, fetch })
      : new WebSocketClientTransport(url),
  );
  onTestFinished(() => sdk.close());
  const ended = new Promise<boolean>((resolve) => (sdk.onclose = sdk.onerror = () => resolve(true)));
  return { client: new TestClient(sdk), ended };
}
