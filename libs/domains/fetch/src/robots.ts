import { DevtoolsError } from '@devtools/platform/errors';
import type { Http, HttpRequest } from '@devtools/platform/http';
import robotsParser from 'robots-parser';

// The package exports the function itself, but its types put it under `default`.
const parseRobots = robotsParser as unknown as typeof robotsParser.default;

/** RFC 9309 asks that at least this much is read, and five redirects followed. */
const PARSED_LENGTH = 500 * 1024;
const MAX_REDIRECTS = 5;

/** A site's rules. As RFC 9309 has it, a 4xx means that there are none, and a 5xx that nothing may be fetched. */
export async function readRobots(
  http: Http,
  origin: string,
  options: Pick<HttpRequest, 'signal' | 'beforeHop'>,
): Promise<string> {
  const response = await http.request(`${origin}/robots.txt`, {
    ...options,
    upstream: 'robots',
    maxRedirects: MAX_REDIRECTS,
  });
  if (response.ok) return response.text().slice(0, PARSED_LENGTH);
  if (response.status < 500 && response.status !== 429) return '';
  throw new DevtoolsError(
    'unavailable',
    `The robots.txt of ${new URL(origin).host} answered ${response.status}, so the site may not be fetched for now.`,
  );
}

export function isAllowedByRobots(rules: string, url: URL, userAgent: string): boolean {
  return parseRobots(`${url.origin}/robots.txt`, rules).isAllowed(url.href, userAgent) !== false;
}
