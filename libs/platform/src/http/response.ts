import type { Readable } from 'node:stream';
import { z } from 'zod';
import { describeIssue } from '../config/index.ts';
import { DevtoolsError } from '../errors/index.ts';
import { retryAfterMs } from './retry.ts';

export interface ResponseHead {
  readonly upstream: string;
  /** Where the last redirect led. */
  readonly url: URL;
  readonly status: number;
  readonly ok: boolean;
  /** Names are lower case; a repeated header's values are joined with commas. */
  readonly headers: Readonly<Record<string, string | undefined>>;
}

export interface HttpStream extends ResponseHead {
  /** Decompressed. */
  readonly body: Readable;
}

export class HttpResponse implements ResponseHead {
  readonly upstream: string;
  readonly url: URL;
  readonly status: number;
  readonly ok: boolean;
  readonly headers: ResponseHead['headers'];

  constructor(
    head: ResponseHead,
    readonly body: Buffer,
  ) {
    this.upstream = head.upstream;
    this.url = head.url;
    this.status = head.status;
    this.ok = head.ok;
    this.headers = head.headers;
  }

  /** Throws unless the status is 2xx. */
  requireOk(): this {
    if (!this.ok) throw statusError(this);
    return this;
  }

  text(): string {
    return new TextDecoder().decode(this.body);
  }

  /** A reply that does not fit the schema counts as an outage of the upstream. */
  json<Output = unknown>(schema?: z.ZodType<Output>): Output {
    try {
      const value: Output = JSON.parse(this.text());
      return schema ? schema.parse(value) : value;
    } catch (cause) {
      const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
      const problem = issue ? describeIssue(issue) : 'not JSON';
      throw new DevtoolsError('unavailable', `${nameOf(this)} sent an unexpected reply (${problem}).`, { cause });
    }
  }
}

/** Keeps "not found", "not allowed", "rate limited" and "down" apart. */
export function statusError(response: ResponseHead): DevtoolsError {
  const { status, headers } = response;
  const answered = `${nameOf(response)} answered ${status}`;
  if (status === 404 || status === 410) return new DevtoolsError('not_found', `${answered}: not found.`);
  if (status === 429 || (status === 403 && (headers['retry-after'] || headers['x-ratelimit-remaining'] === '0'))) {
    return new DevtoolsError('resource_exhausted', `${answered}: rate limited.`, {
      retryAfterMs: retryAfterMs(headers),
    });
  }
  if (status === 401 || status === 403) return new DevtoolsError('permission_denied', `${answered}: access denied.`);
  if (status >= 500) return new DevtoolsError('unavailable', `${answered}: it is down or overloaded.`);
  return new DevtoolsError('failed_precondition', `${answered}.`);
}

/** The host and never the whole URL, whose query may hold a key. */
export function nameOf({ upstream, url }: Pick<ResponseHead, 'upstream' | 'url'>): string {
  return `${url.host} (${upstream})`;
}
