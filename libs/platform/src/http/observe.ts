import { durationHistogram, gauge, inSpan, secondsSince } from '../telemetry/index.ts';
import type { Hop } from './hops.ts';
import type { ResponseHead } from './response.ts';

const recordDuration = durationHistogram('devtools.upstream.duration', 'Time until an upstream sent its headers.');
const recordQuota = gauge('devtools.upstream.quota.remaining', 'Requests left, as an upstream last reported.');

/** Gives one attempt its span and metrics. Neither holds the query, which may carry a key. */
export function observeAttempt<Response extends ResponseHead>(
  { url, method }: Hop,
  { upstream, trusted }: { upstream: string; trusted: boolean },
  send: () => Promise<Response>,
): Promise<Response> {
  const attributes = {
    'http.request.method': method,
    'server.address': url.hostname,
    'url.path': url.pathname,
    upstream,
  };
  return inSpan({ name: `${method} ${upstream}`, kind: 'client', attributes }, async (span) => {
    const start = performance.now();
    let outcome = 'failed';
    try {
      const response = await send();
      outcome = response.status === 429 ? '429' : `${Math.floor(response.status / 100)}xx`;
      span.setAttribute('http.response.status_code', response.status);
      if (trusted) observeQuota(response);
      return response;
    } finally {
      recordDuration(secondsSince(start), { upstream, outcome });
    }
  });
}

function observeQuota({ upstream, headers }: ResponseHead): void {
  // Of several windows, the last is the longest.
  const remaining = (headers['x-ratelimit-remaining'] ?? headers['ratelimit-remaining'])?.split(',').at(-1);
  const count = Number.parseInt(remaining ?? '', 10);
  if (count >= 0) recordQuota(count, { upstream });
}
