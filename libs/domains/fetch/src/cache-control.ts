import type { ResponseHead } from '@devtools/platform/http';

/** A page that is never fresh is still kept, so that it can be revalidated and read to its end. */
const KEPT_BUT_NOT_FRESH_MS = 1;

/** How long a cache that all callers share may reuse a reply. Zero means that it must not be stored at all. */
export function freshnessMs(headers: ResponseHead['headers'], longestMs: number): number {
  const directives = new Map(
    (headers['cache-control'] ?? '').split(',').map((directive) => {
      const [name = '', value = ''] = directive.toLowerCase().split('=');
      return [name.trim(), value.replaceAll('"', '')];
    }),
  );
  if (longestMs === 0 || directives.has('no-store') || directives.has('private') || headers.vary?.includes('*'))
    return 0;
  if (directives.has('no-cache')) return KEPT_BUT_NOT_FRESH_MS;

  const maxAge = directives.get('s-maxage') ?? directives.get('max-age');
  const lifetimeMs = maxAge === undefined ? expiresInMs(headers) : (Number(maxAge) - (Number(headers.age) || 0)) * 1000;
  return lifetimeMs > 0 ? Math.min(lifetimeMs, longestMs) : KEPT_BUT_NOT_FRESH_MS;
}

function expiresInMs({ expires, date }: ResponseHead['headers']): number {
  return expires === undefined ? Infinity : Date.parse(expires) - (Date.parse(date ?? '') || Date.now());
}
