import type { CallToolResult, Client, Progress } from '@modelcontextprotocol/client';
import { Credentials } from './credentials.ts';
import type { Site } from './types.ts';

/** The gateway applies each tool's own deadline. */
const LONGEST_CALL_MS = 3_600_000;

export interface CallOptions {
  signal?: AbortSignal;
  onprogress?: (progress: Progress) => void;
}

/** A route's refusal, in the gateway's own words. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The console's one way to the gateway: its routes and MCP, with the person's own token. */
export class Gateway {
  onSignedOut?: (reason: Refusal) => void;
  private client?: Promise<Client>;

  private constructor(
    readonly site: Site,
    readonly credentials: Credentials,
  ) {}

  static async open(): Promise<Gateway> {
    const site: Site = await (await send('console.json')).json();
    return new Gateway(site, await Credentials.for(site));
  }

  /** `address` is relative to the page. */
  async request(address: string | URL, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    const token = await this.credentials.token();
    if (token) headers.set('authorization', `Bearer ${token}`);
    try {
      return await send(address, { ...init, headers });
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) this.onSignedOut?.(error);
      throw error;
    }
  }

  async get<Body>(address: string, signal?: AbortSignal): Promise<Body> {
    return (await this.request(address, { signal })).json();
  }

  /** A tool's failure is thrown. */
  async call(name: string, input: object, options: CallOptions = {}): Promise<CallToolResult['content']> {
    this.client ??= this.connect().catch((error: unknown) => {
      this.client = undefined;
      throw error;
    });
    const client = await this.client;
    const call = { name, arguments: { ...input } };
    const { content, isError } = await client.callTool(call, { ...options, timeout: LONGEST_CALL_MS });
    if (isError) throw new Error(textsOf(content).join('\n'));
    return content;
  }

  /** For tools whose every block is JSON. */
  async records<Blocks extends unknown[]>(name: string, input: object, options?: CallOptions): Promise<Blocks> {
    return textsOf(await this.call(name, input, options)).map((text) => JSON.parse(text)) as Blocks;
  }

  private async connect(): Promise<Client> {
    const { connectMcp } = await import('./mcp.ts');
    return connectMcp(new URL(`.${this.site.endpointPath}`, location.href), (url, init) => this.request(url, init));
  }
}

export function textsOf(content: CallToolResult['content']): string[] {
  return content.flatMap((block) => (block.type === 'text' ? block.text : []));
}

async function send(address: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(address, init).catch((cause: unknown) => {
    throw init?.signal?.aborted ? cause : new Error('The gateway cannot be reached. Check that it runs.', { cause });
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => undefined);
  const reason = body?.error_description ?? body?.error?.message ?? `The gateway answered ${response.status}.`;
  throw new Refusal(reason, response.status);
}
