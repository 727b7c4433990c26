import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, type HttpRequest, type HttpResponse, retryAfterMs, statusError } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { MEGABYTE, MINUTE_MS } from '@devtools/platform/units';
import { Inject, Injectable } from '@nestjs/common';
import { OPERATOR_HTTP } from '../operator-http.ts';
import { refusal, type TaskResult, taskResult, type TaskStatus, taskStatus, versions } from './replies.ts';

const PROBE = { timeoutMs: 3000, retries: 0 };

/** docling-serve's asynchronous API. A task or result that the server does not know is `undefined`. */
@Injectable()
export class DoclingClient {
  constructor(
    @Inject(OPERATOR_HTTP) private readonly http: HttpClient,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Also the quick way to learn that the server is down. It may be set to hide its version. */
  async minorVersion(signal: AbortSignal): Promise<number> {
    const response = await this.send('/version', { ...PROBE, signal });
    const [major = 0, minor = 0] = response.ok ? response.json(versions)['docling-serve'].split('.').map(Number) : [];
    return major > 1 ? Infinity : minor;
  }

  async requireReady(signal: AbortSignal): Promise<void> {
    const ready = await this.send('/ready', { ...PROBE, signal });
    if (ready.status === 503) throw new DevtoolsError('unavailable', 'Docling is still loading its models.');
    requireOk(ready);
    // The health routes are open, so only another one shows whether the key is right.
    await this.status('none', signal);
  }

  /** The server gets bytes. Given a URL it would fetch it, past our guard. */
  async submit(filename: string, bytes: Buffer, options: object, signal: AbortSignal): Promise<TaskStatus> {
    const sources = [{ kind: 'file', filename, base64_string: bytes.toString('base64') }];
    const json = { options, sources, target: { kind: 'inbody' } };
    return requireOk(
      await this.send('/v1/convert/source/async', { method: 'POST', json, signal, timeoutMs: 2 * MINUTE_MS }),
    ).json(taskStatus);
  }

  async status(taskId: string, signal: AbortSignal): Promise<TaskStatus | undefined> {
    const response = await this.send(`/v1/status/poll/${encodeURIComponent(taskId)}`, { signal });
    return response.status === 404 ? undefined : requireOk(response).json(taskStatus);
  }

  async result(taskId: string, signal: AbortSignal): Promise<TaskResult | undefined> {
    const limits = { maxBytes: 256 * MEGABYTE, timeoutMs: 2 * MINUTE_MS };
    const response = await this.send(`/v1/result/${encodeURIComponent(taskId)}`, { ...limits, signal });
    return response.status === 404 ? undefined : requireOk(response).json(taskResult);
  }

  private send(path: string, request: Omit<HttpRequest, 'upstream'>): Promise<HttpResponse> {
    const { DOCLING_SERVE_URL: base = '', DOCLING_SERVE_API_KEY: key } = this.settings;
    return this.http
      .forOrigin(base)
      .request(base + path, { ...request, upstream: 'docling', headers: { 'x-api-key': key } });
  }
}

function requireOk(response: HttpResponse): HttpResponse {
  const { ok, status, headers } = response;
  if (ok) return response;
  if (status === 401 || status === 403)
    throw new DevtoolsError('failed_precondition', 'Docling refused the key. Check DOCLING_SERVE_API_KEY.');
  if (status === 422)
    throw new DevtoolsError('failed_precondition', `Docling refused the request: ${response.json(refusal)}.`);
  if (status === 503 || status === 429)
    throw new DevtoolsError('unavailable', 'Docling is busy.', { retryAfterMs: retryAfterMs(headers) });
  const { code, message } = statusError(response);
  throw new DevtoolsError(code === 'not_found' ? 'failed_precondition' : code, message);
}
