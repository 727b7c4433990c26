import { baseUrl, choice, duration, flag, integer, list, secret, text } from '../fields.ts';

export const searchSettings = {
  SEARCH_PROVIDERS: list(choice('brave', 'searxng', 'duckduckgo'))
    .optional()
    .describe(
      'The providers allowed, in order. Unset: Brave and SearXNG where configured, and DuckDuckGo only when neither is or a call names it.',
    ),
  SEARCH_TIMEOUT: duration().prefault('10s').describe('The limit on one request to a provider.'),
  SEARCH_BACKOFF: duration()
    .prefault('30s')
    .describe('How long a provider is left alone after it blocked a search or ran out of quota.'),
  SEARCH_CACHE_SECONDS: integer(0, 86_400)
    .prefault('300')
    .describe("How long a provider's results are reused. 0 turns the cache off."),
  BRAVE_API_KEY: secret().optional().describe('Turns on Brave Search.'),
  BRAVE_BASE_URL: baseUrl().prefault('https://api.search.brave.com').describe('Where the Brave API is.'),
  BRAVE_REQUESTS_PER_SECOND: integer(1)
    .optional()
    .describe('Across all replicas. Unset: what Brave says that the plan allows, and 1 until it has said.'),
  BRAVE_CACHE_RESULTS: flag()
    .prefault('false')
    .describe("Cache Brave's results too, if your plan allows storing them."),
  SEARXNG_BASE_URL: baseUrl().optional().describe('Turns on SearXNG, which needs `json` in its `search.formats`.'),
  SEARXNG_USERNAME: text().optional().describe("For SearXNG's basic authentication."),
  SEARXNG_PASSWORD: secret().optional().describe("For SearXNG's basic authentication."),
  SEARXNG_REQUESTS_PER_SECOND: integer(1).optional().describe('Across all replicas. Unset: no limit.'),
  DUCKDUCKGO_BASE_URL: baseUrl().prefault('https://html.duckduckgo.com').describe("Where DuckDuckGo's HTML search is."),
  DUCKDUCKGO_REQUESTS_PER_SECOND: integer(1).prefault('1').describe('Across all replicas.'),
};
