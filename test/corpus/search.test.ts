import { readFileSync } from 'node:fs';
import { corpusPath, type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Providers, startProviders } from '../support/search-providers.ts';

let platform: Platform;
let client: TestClient;
let providers: Providers;

beforeAll(async () => {
  providers = await startProviders();
  platform = await startPlatform({
    shape: 'stdio',
    env: { ...providers.env, SEARCH_CACHE_SECONDS: '0', SEARCH_BACKOFF: '1ms' },
  });
  client = await platform.connect();
});
afterAll(() => Promise.all([platform.stop(), providers.stop()]));

/** Has a provider answer with a recorded reply, and returns the arguments that put a search to it. */
function replay(file: string, input = {}, status = 200) {
  const provider = file.split('/')[0] as 'brave' | 'searxng' | 'duckduckgo';
  providers[provider].handle = () => ({ status, body: readFileSync(corpusPath('registry/responses', file)) });
  return { query: 'helm', provider, ...input };
}

test.each([
  ['brave/web-search.json', 'web', { title: 'Top Python Web Frameworks', metadata: { age: '2 days ago' } }],
  ['brave/news-search.json', 'news', { url: 'https://news.example.com/space-exploration' }],
  [
    'brave/videos-search.json',
    'video',
    { metadata: { duration: '03:45:00', views: 1_523_000, creator: 'freeCodeCamp' } },
  ],
  [
    'brave/images-search.json',
    'image',
    { metadata: { imageURL: 'https://example.com/images/mountain.jpg', width: 1920 } },
  ],
  ['searxng/page1.json', 'web', { title: 'Helm guide 0', description: 'About helm charts, part 0' }],
  ['searxng/page3.json', 'web', { url: 'https://docs.example.test/helm/20' }],
  ['duckduckgo/ddg_with_ad.html', 'web', { url: expect.stringMatching(/^https:\/\/www\./) }],
])('reads %s', async (file, type, first) => {
  expect((await client.json('internet_search', replay(file, { type }))).results[0]).toMatchObject(first);
});

test("drops a saved DuckDuckGo page's advert, and sends its Next form back", async () => {
  const { results } = await client.json('internet_search', replay('duckduckgo/ddg_with_ad.html', { count: 20 }));

  expect(results).toHaveLength(10);
  expect(JSON.stringify(results)).not.toMatch(/duckduckgo\.com|oneclearwinner/);
  expect(providers.duckduckgo.requests.at(-1)!.body.toString()).toMatch(/s=10&.*vqd=4-2176/);
});

test.each([
  ['duckduckgo/ddg_captcha.html', 202, 'bot check'],
  ['duckduckgo/ddg_captcha.html', 200, 'bot check'],
  ['searxng/403-json-off.html', 403, 'search.formats'],
  ['searxng/400-time-range.json', 400, 'Invalid value'],
  ['searxng/engine-down.json', 200, 'broken: unexpected crash'],
])('%s with status %i is a failure', async (file, status, reason) => {
  expect(await client.failure('internet_search', replay(file, {}, status))).toContain(reason);
});

test('an empty reply is no results, with a hint when a time filter may be why', async () => {
  expect(await client.json('internet_search', replay('searxng/empty.json'))).toEqual({
    query: 'helm',
    provider: 'searxng',
    resultCount: 0,
  });
  const filtered = await client.json(
    'internet_search',
    replay('searxng/time-range-unsupported.json', { time_range: 'day' }),
  );
  expect(filtered.note).toContain('cannot filter by time');
});
