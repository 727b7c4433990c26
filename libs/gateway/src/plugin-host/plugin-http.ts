import { DevtoolsError } from '@devtools/platform/errors';
import type { Http, HttpClient, HttpRequest } from '@devtools/platform/http';
import type { PluginHttp, PluginRequest, Requester } from '@devtools/plugin-sdk';

const ABSOLUTE = /^https?:\/\//i;

/** The platform's client for one plugin, whose name labels its requests in errors, metrics and spans. */
export function httpFor(plugin: string, client: () => Promise<HttpClient>): PluginHttp {
  return {
    ...requester(plugin, client, String),
    forOrigin(url) {
      const base = String(url).trim().replace(/\/+$/, '');
      if (!ABSOLUTE.test(base) || !URL.canParse(base)) {
        throw new DevtoolsError('failed_precondition', 'Its address must be a URL that begins http:// or https://.');
      }
      return requester(
        plugin,
        async () => (await client()).forOrigin(base),
        (path) => (ABSOLUTE.test(path) ? path : `${base}/${path.replace(/^\//, '')}`),
      );
    },
  };
}

function requester(upstream: string, client: () => Promise<Http>, locate: (url: string) => string): Requester {
  function prepare(url: string | URL, { query, headers = {}, ...options }: PluginRequest = {}): [string, HttpRequest] {
    const lowerCase = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
    return [withQuery(locate(String(url)), query), { ...options, upstream, headers: Object.fromEntries(lowerCase) }];
  }
  return {
    request: async (url, options) => (await client()).request(...prepare(url, options)),
    stream: async (url, options) => (await client()).stream(...prepare(url, options)),
  };
}

function withQuery(address: string, query: PluginRequest['query']): string {
  const url = query && URL.parse(address);
  if (!url) return address;
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  return url.href;
}
