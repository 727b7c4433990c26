import type { Http, HttpRequest } from '@devtools/platform/http/types';

export interface PluginRequest extends Omit<HttpRequest, 'upstream' | 'headers' | 'isPassedOn'> {
  /** Encoded and added to the address; undefined values are left out. */
  query?: Record<string, string | number | boolean | undefined>;
  /** A redirect to another origin keeps only the `accept` headers and `user-agent`. */
  headers?: Record<string, string | undefined>;
}

/** Any status is a response. Only a refusal, a limit or a failed connection throws, always a `DevtoolsError`. */
export interface Requester {
  request(url: string | URL, options?: PluginRequest): ReturnType<Http['request']>;
  /** Read the body to its end, or destroy it. */
  stream(url: string | URL, options?: PluginRequest): ReturnType<Http['stream']>;
}

/** Refuses private addresses, since a caller may have chosen this one. */
export interface PluginHttp extends Requester {
  /** For an address that the operator set, which may be private. Its requests take paths beneath that address. */
  forOrigin(url: string | URL): Requester;
}
