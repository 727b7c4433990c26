import { unescape } from 'node:querystring';
import { DevtoolsError } from '../errors/index.ts';
import { basicAuthorization } from './basic-authorization.ts';
import type { HttpRequest, RequestHeaders } from './request.ts';

/** One request of a chain of redirects. */
export interface Hop {
  url: URL;
  method: NonNullable<HttpRequest['method']>;
  headers: HttpRequest['headers'];
  body: HttpRequest['body'];
  contentType?: string;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const SAFE_ACROSS_ORIGINS = /^(accept(-language)?|user-agent)$/i;

export function firstHop(address: string | URL, options: HttpRequest): Hop {
  const { json, headers } = options;
  const body = json === undefined ? options.body : JSON.stringify(json);
  return {
    url: parseWebUrl(address),
    method: options.method ?? (body === undefined ? 'GET' : 'POST'),
    headers,
    body,
    contentType: json === undefined ? undefined : 'application/json',
  };
}

/** Undefined when the response is not a redirect. */
export function nextHop(hop: Hop, status: number, location: string | undefined): Hop | undefined {
  if (!REDIRECTS.has(status) || !location) return undefined;
  // Header bytes arrive as Latin-1, and servers send UTF-8.
  const url = parseWebUrl(Buffer.from(location, 'latin1').toString(), hop.url);
  const keepsBody = status === 307 || status === 308 || hop.method === 'HEAD';
  const next = keepsBody ? { ...hop, url } : { url, method: 'GET' as const, headers: hop.headers, body: undefined };
  if (url.origin === hop.url.origin || typeof hop.headers === 'function') return next;
  const headers = Object.entries(hop.headers ?? {}).filter(([name]) => SAFE_ACROSS_ORIGINS.test(name));
  return { ...next, headers: Object.fromEntries(headers) };
}

export function headersOf({ url, headers, contentType }: Hop): RequestHeaders {
  const given = Object.entries((typeof headers === 'function' ? headers(url) : headers) ?? {});
  return {
    authorization: basicAuthorizationIn(url),
    'content-type': contentType,
    ...Object.fromEntries(given.flatMap(([name, value]) => (value === undefined ? [] : [[name.toLowerCase(), value]]))),
  };
}

function basicAuthorizationIn({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return basicAuthorization(unescape(username), unescape(password));
}

function parseWebUrl(address: string | URL, base?: URL): URL {
  const url = URL.parse(String(address), base?.href);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  const subject = base ? `${base.host} redirected to an address that` : 'The address';
  throw new DevtoolsError('invalid_argument', `${subject} is not an http or https URL.`);
}
