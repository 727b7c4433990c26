import {
  type CallToolResult,
  Client,
  type Progress,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdioTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttpTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Env } from './environment.ts';

/** `1.x` speaks the handshake era, `2.x` the stateless revision, and `2.x-handshake` the former through the new SDK. */
export type ClientKind = '1.x' | '2.x' | '2.x-handshake';

export interface ToolResult {
  isError: boolean;
  content: CallToolResult['content'];
  /** Of the first block. */
  text: string;
  texts: string[];
}

interface CallOptions {
  signal?: AbortSignal;
  timeout?: number;
  onprogress?: (progress: Progress) => void;
}

const INFO = { name: 'tests', version: '0' };

/** One face for the clients of both SDK lines. */
export class TestClient {
  /** What a stdio server has written to stderr. */
  stderr = '';
  /** Of a stdio server. */
  pid?: number;

  constructor(readonly sdk: Client | OldClient) {}

  async call(name: string, input: Record<string, unknown> = {}, options?: CallOptions): Promise<ToolResult> {
    const params = { name, arguments: input };
    const calling =
      this.sdk instanceof Client ? this.sdk.callTool(params, options) : this.sdk.callTool(params, undefined, options);
    const { content, isError = false } = (await calling) as CallToolResult;
    const texts = content.flatMap((block) => (block.type === 'text' ? block.text : []));
    return { isError, content, text: texts[0] ?? '', texts };
  }

  /** The records of a call that must succeed. */
  async json(
    name: string,
    input?: Record<string, unknown>,
    options?: CallOptions,
  ): Promise<ReturnType<typeof JSON.parse>> {
    const { isError, text } = await this.call(name, input, options);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return JSON.parse(text);
  }

  /** The text of a call that must fail. */
  async failure(name: string, input?: Record<string, unknown>): Promise<string> {
    const { isError, text } = await this.call(name, input);
    if (!isError) throw new Error(`${name} succeeded: ${text}`);
    return text;
  }

  async tools(): Promise<Tool[]> {
    return (await this.sdk.listTools()).tools as Tool[];
  }

  close(): Promise<void> {
    return this.sdk.close();
  }
}

export async function connectOverHttp(
  url: string,
  { kind = '2.x', token }: { kind?: ClientKind; token?: string } = {},
): Promise<TestClient> {
  const options = { requestInit: { headers: new Headers(token ? { authorization: `Bearer ${token}` } : {}) } };
  const sdk = createSdkClient(kind);
  if (sdk instanceof Client) await sdk.connect(new StreamableHTTPClientTransport(new URL(url), options));
  else await sdk.connect(new OldHttpTransport(new URL(url), options));
  return new TestClient(sdk);
}

export async function connectOverStdio(
  server: { command: string; args: string[]; env: Env; cwd?: string },
  kind: ClientKind = '2.x',
): Promise<TestClient> {
  const env = Object.fromEntries(
    Object.entries(server.env).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
  const parameters = { ...server, env, stderr: 'pipe' as const };
  const client = new TestClient(createSdkClient(kind));
  const transport = kind === '1.x' ? new OldStdioTransport(parameters) : new StdioClientTransport(parameters);
  transport.stderr?.on('data', (chunk: Buffer) => (client.stderr += chunk.toString()));
  await client.sdk.connect(transport as never).catch((cause: unknown) => {
    throw new Error(`The server did not start: ${client.stderr}`, { cause });
  });
  client.pid = transport.pid ?? undefined;
  return client;
}

function createSdkClient(kind: ClientKind): Client | OldClient {
  if (kind === '1.x') return new OldClient(INFO);
  return new Client(INFO, kind === '2.x' ? { versionNegotiation: { mode: { pin: '2026-07-28' } } } : {});
}
