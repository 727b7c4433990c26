import type { Readable } from 'node:stream';
import type { FormData } from 'undici';
import type { HttpResponse, HttpStream } from './response.ts';

export type RequestHeaders = Record<string, string | undefined>;

export interface HttpRequest {
  /** Names the other side in errors and metrics, so it must come from a small, fixed set: `npm`, `osv`, `web`. */
  upstream: string;
  method?: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /**
   * Names are lower case. A redirect to another origin keeps only the `accept` headers and `user-agent`.
   * A function is asked afresh for every hop, so it decides itself where its credentials go.
   */
  headers?: RequestHeaders | ((url: URL) => RequestHeaders);
  /** A stream can be sent only once, so give it no retries and no redirects. */
  body?: string | Uint8Array | FormData | Readable;
  /** A body sent as JSON. */
  json?: unknown;
  signal?: AbortSignal;
  /** For everything: redirects, retries and reading the body. 20 s unless set. */
  timeoutMs?: number;
  /** Of the body, after decompression. 20 MB unless set. */
  maxBytes?: number;
  /** The body goes to storage as it arrives, so it does not count against the memory that replies share. */
  isPassedOn?: boolean;
  /** Further attempts after a broken connection, 429, 502, 503 or 504. Two for GET and HEAD, else none. */
  retries?: number;
  /** Ten unless set. With 0, the redirect itself is the response. */
  maxRedirects?: number;
  /** Runs before the first request and each redirect; throw to refuse the address. */
  beforeHop?: (url: URL) => void | Promise<void>;
}

/** Any status is a response. Only a refusal, a limit or a failed connection throws, always a `DevtoolsError`. */
export interface Http {
  request(url: string | URL, options: HttpRequest): Promise<HttpResponse>;
  /** Read the body to its end, or destroy it. */
  stream(url: string | URL, options: HttpRequest): Promise<HttpStream>;
}
