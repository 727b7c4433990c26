import { text } from 'node:stream/consumers';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, type HttpRequest, type HttpStream, statusError } from '@devtools/platform/http';
import { lazy } from '@devtools/platform/runtime';

/** The commands wait for as long as the work takes. */
const UNLIMITED = { timeoutMs: 24 * 3_600_000, maxBytes: Infinity };

/** The routes of the gateway at `--url`, reached through the user's proxy and with their token. */
export class RemoteGateway {
  /** The MCP endpoint. A bare origin stands for its `/mcp`. */
  readonly url: URL;
  private readonly http: HttpClient;
  /** Where the other routes are. */
  private readonly root: () => Promise<URL>;

  constructor(
    address: string,
    private readonly settings: Settings,
  ) {
    const url = URL.parse(address);
    if (!url?.protocol.startsWith('http'))
      throw new DevtoolsError('invalid_argument', '--url: expected an http or https URL');
    const isOrigin = url.pathname === '/';
    this.root = lazy(async () => (isOrigin ? new URL('/', url) : this.askForRoot()));
    url.pathname = url.pathname.replace(/\/$/, '') || '/mcp';
    this.url = url;
    this.http = HttpClient.create(settings);
  }

  /** Any status is a response. */
  send(
    url: string | URL,
    request: Omit<HttpRequest, 'upstream' | 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<HttpStream> {
    const token = this.settings.DEVTOOLS_AUTH_TOKEN;
    const headers = { ...request.headers, authorization: token && `Bearer ${token}` };
    return this.http.forOrigin(this.url).stream(url, { upstream: 'gateway', ...UNLIMITED, ...request, headers });
  }

  /** Another route, such as `status`. A refusal throws with the gateway's own words. */
  async route(path: string, request?: Parameters<RemoteGateway['send']>[1]): Promise<HttpStream> {
    const response = await this.send(new URL(path, await this.root()), request);
    if (response.ok) return response;
    throw await refusalIn(response);
  }

  close(): Promise<void> {
    return this.http.close();
  }

  /** The endpoint links to it, since a path does not show where a proxy's prefix ends and `--endpoint-path` begins. */
  private async askForRoot(): Promise<URL> {
    const response = await this.send(this.url);
    const link = /<([./]+)>; rel="index"/.exec(response.headers.link ?? '')?.[1];
    if (!link) throw await endpointRefusalIn(response);
    response.body.resume();
    return new URL(link, this.url);
  }
}

export async function endpointRefusalIn(response: HttpStream): Promise<DevtoolsError> {
  const refusal = await refusalIn(response);
  if (!response.ok && response.status !== 404 && response.status !== 405) return refusal;
  return new DevtoolsError(
    'not_found',
    `--url: ${response.url.pathname} is not an MCP endpoint there. Give the whole address that clients use, such as https://HOST/mcp.`,
  );
}

async function refusalIn(response: HttpStream): Promise<DevtoolsError> {
  const { code, message } = statusError(response);
  const reason = /"error_description":("(?:[^"\\]|\\.)*")/.exec(await text(response.body))?.[1];
  const hint = response.status === 401 ? ' Pass a token with --auth-token.' : '';
  return new DevtoolsError(code, `${reason ? JSON.parse(reason) : message}${hint}`);
}
