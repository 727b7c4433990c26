import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, inject, test } from 'vitest';
import { BOT_CHECK, braveReply, type Providers, startProviders } from '../support/search-providers.ts';

describe.each(inject('shapes'))('internet_search (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  let providers: Providers;

  beforeAll(async () => {
    providers = await startProviders();
    const env = {
      ...providers.env,
      SEARCH_PROVIDERS: 'brave,searxng,duckduckgo',
      SEARXNG_USERNAME: 'user',
      SEARXNG_PASSWORD: 'pass:word',
      SEARCH_CACHE_SECONDS: '0',
      SEARCH_BACKOFF: '1ms',
    };
    platform = await startPlatform({ shape, domains: ['search'], env });
    client = await platform.connect();
  });
  beforeEach(() => providers.reset());
  afterAll(() => Promise.all([platform.stop(), providers.stop()]));

  function search(input = {}) {
    return client.json('internet_search', { query: 'helm', ...input });
  }

  function sentTo(provider: 'brave' | 'searxng' | 'duckduckgo') {
    const { url, body } = providers[provider].requests.at(-1)!;
    return Object.fromEntries(provider === 'duckduckgo' ? new URLSearchParams(body.toString()) : url.searchParams);
  }

  test('asks Brave first, and returns plain text', async () => {
    expect(await search({ count: 1 })).toEqual({
      query: 'helm',
      provider: 'brave',
      resultCount: 1,
      results: [{ title: 'Brave 0', url: 'https://brave.test/0', description: "It's good for Vec<T>" }],
    });
    expect(providers.brave.requests).toMatchObject([
      { url: { pathname: '/res/v1/web/search' }, headers: { 'x-subscription-token': 'brave-test-key' } },
    ]);
    expect(providers.searxng.requests).toEqual([]);
  });

  test.each(['brave', 'searxng', 'duckduckgo'])('count and offset mean the same on %s', async (provider) => {
    const { results } = await search({ provider, count: 4, offset: 2 });
    expect(results.map(({ title }) => title.split(' ')[1])).toEqual(['8', '9', '10', '11']);
  });

  test.each([{ freshness: 'pw' }, { time_range: 'week' }])('translates %j for each provider', async (filter) => {
    for (const provider of ['brave', 'searxng', 'duckduckgo']) {
      expect(await search({ provider, ...filter })).not.toHaveProperty('note');
    }
    expect([sentTo('brave').freshness, sentTo('searxng').time_range, sentTo('duckduckgo').df]).toEqual([
      'pw',
      'week',
      'w',
    ]);
  });

  test('says when a filter was not applied', async () => {
    const freshness = '2026-01-01to2026-02-01';
    expect(await search({ freshness })).not.toHaveProperty('note');
    expect(sentTo('brave').freshness).toBe(freshness);
    for (const input of [{ provider: 'searxng' }, { provider: 'duckduckgo' }, { type: 'image' }]) {
      expect((await search({ freshness, ...input })).note).toContain('freshness filter was not applied');
    }
  });

  test.each([
    { freshness: 'lately' },
    { freshness: '2026-02-30to2026-03-01' },
    { freshness: 'pd', time_range: 'year' },
  ])('refuses %j', async (filter) =>
    expect(await client.failure('internet_search', { query: 'a', ...filter })).toContain('freshness'),
  );

  test('gives the details of images, videos and places', async () => {
    const [image] = (await search({ type: 'image', count: 1, offset: 1 })).results;
    expect(image.metadata).toEqual({ imageURL: 'https://brave.test/1.png', width: 4, height: 3 });
    expect((await search({ type: 'video' })).results[0].metadata).toEqual({ duration: '03:00', views: 7 });
    expect((await search({ type: 'local' })).note).toContain('web results');

    const place = { id: 'a=', title: 'Café', url: 'https://cafe.test/' };
    const replies = {
      search: { locations: { results: [place] } },
      pois: { results: [{ ...place, contact: { telephone: '555' }, rating: { ratingValue: 4.5, reviewCount: 9 } }] },
      descriptions: { results: [null, { id: 'a=', description: 'Quiet.' }] },
    };
    providers.brave.handle = ({ url }) => ({ json: replies[url.pathname.split('/').at(-1)] });
    expect((await search({ type: 'local' })).results).toEqual([
      { title: 'Café', url: place.url, description: 'Quiet.', metadata: { phone: '555', rating: 4.5, reviewCount: 9 } },
    ]);
  });

  test("signs in to SearXNG, takes its own arguments, and keeps a query's commands as text", async () => {
    await search({
      provider: 'SearXNG',
      type: 'news',
      query: '!!g a :hover',
      pageno: 2,
      language: 'de',
      safesearch: 2,
    });
    expect(sentTo('searxng')).toEqual({
      q: '"!!g" a ":hover"',
      format: 'json',
      categories: 'news',
      pageno: '2',
      language: 'de',
      safesearch: '2',
    });
    expect(providers.searxng.requests).toMatchObject([
      { url: { pathname: '/prefix/search' }, headers: { authorization: `Basic ${btoa('user:pass:word')}` } },
    ]);
  });

  test("drops DuckDuckGo's adverts and redirects, and is not fooled by its own query", async () => {
    const { results } = await search({ provider: 'duckduckgo', query: 'challenge-form', count: 1 });
    expect(results).toEqual([
      { title: 'Duck 0', url: 'https://duck.test/0?a=1&b=2', description: 'About challenge-form' },
    ]);
  });

  test.each([
    [{ status: 500 }, 'down'],
    [{ status: 422, json: { error: { code: 'SUBSCRIPTION_TOKEN_INVALID' } } }, 'BRAVE_API_KEY'],
    [{ status: 429, headers: { 'x-ratelimit-limit': '1, 2000', 'x-ratelimit-remaining': '1, 0' } }, 'out of quota'],
    [{ body: '<h1>Proxy error</h1>' }, 'unexpected reply'],
    [{ json: {} }, 'unexpected reply'],
  ])('gives way when Brave answers %j, unless Brave was named', async (reply, reason) => {
    providers.brave.handle = () => reply;
    expect(await search()).toMatchObject({
      provider: 'searxng',
      resultCount: 5,
      note: expect.stringContaining(reason),
    });
    expect(await client.failure('internet_search', { query: 'helm', provider: 'brave' })).toContain(reason);
  });

  test.each([
    [
      { json: { results: [], unresponsive_engines: [['google', 'CAPTCHA']] } },
      { status: 202, body: BOT_CHECK },
      /google: CAPTCHA.*bot check/,
    ],
    [{ status: 403 }, { body: BOT_CHECK }, /search\.formats.*bot check/],
    [{ status: 429 }, { body: '<p>Something else</p>' }, /limiter.*not a list of results/],
  ])('never reports a block or an outage as no results (%#)', async (searxng, duckduckgo, reasons) => {
    providers.brave.handle = () => ({ status: 503 });
    providers.searxng.handle = () => searxng;
    providers.duckduckgo.handle = () => duckduckgo;
    expect(await client.failure('internet_search', { query: 'helm' })).toMatch(reasons);
  });

  test('reports no results when a provider found none', async () => {
    providers.brave.handle = () => ({ json: { type: 'search' } });
    providers.duckduckgo.handle = () => ({
      body: '<div class="result"><div class="no-results">No results.</div></div>',
    });
    expect(await search()).toMatchObject({ provider: 'brave', resultCount: 0 });
    expect(await search({ provider: 'duckduckgo' })).toMatchObject({ resultCount: 0 });
  });

  test.each([[['good', 'bad']], ['["good", "bad"]']])("keeps a query's failure with that query: %j", async (query) => {
    providers.brave.handle = (request) =>
      request.url.searchParams.get('q') === 'bad' ? { status: 500 } : braveReply(request);
    expect((await search({ query, provider: 'brave' })).searches).toMatchObject([
      { query: 'good', resultCount: 5 },
      { query: 'bad', error: expect.stringContaining('500') },
    ]);
  });

  test('leaves whole results out of an answer that is too long', async () => {
    const query = Array.from({ length: 10 }, (_, index) => `query ${index}`);
    const { searches } = await search({ query, type: 'image', count: 50 });
    expect(searches[9].note).toMatch(/\d+ more results did not fit/);
  });
});
