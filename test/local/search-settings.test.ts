import { type Env, type Platform, runCommand, startPlatform } from '@devtools/testing';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BOT_CHECK, onePerSecond, type Providers, startProviders } from '../support/search-providers.ts';

let providers: Providers;
let platform: Platform | undefined;
beforeAll(async () => {
  providers = await startProviders();
});
afterEach(async () => {
  await platform?.stop();
  platform = undefined;
  providers.reset();
});
afterAll(() => providers.stop());

async function connect(env: Env) {
  platform = await startPlatform({ shape: 'stdio', env: { ...providers.env, ...env } });
  const client = await platform.connect();
  return {
    search: (input = {}) => client.json('internet_search', { query: 'helm', ...input }),
    failure: (input = {}) => client.failure('internet_search', { query: 'helm', ...input }),
  };
}

test('with nothing configured, DuckDuckGo answers, and the rest say what is missing', async () => {
  const { search, failure } = await connect({ BRAVE_API_KEY: undefined, SEARXNG_BASE_URL: undefined });

  expect((await search()).provider).toBe('duckduckgo');
  await search();
  expect(providers.duckduckgo.requests).toHaveLength(1);
  expect(await failure({ provider: 'brave' })).toBe(
    'The provider brave is not configured here. Available: duckduckgo.',
  );
  expect(await failure({ type: 'news' })).toContain('BRAVE_API_KEY or SEARXNG_BASE_URL');
});

test("queries reach DuckDuckGo only by name once another provider is configured, and Brave's are not stored", async () => {
  const { search, failure } = await connect({ SEARXNG_BASE_URL: undefined });
  await search();
  providers.brave.handle = () => ({ status: 500 });

  expect(await failure()).toContain('500');
  expect(providers.duckduckgo.requests).toEqual([]);
  expect((await search({ provider: 'duckduckgo' })).provider).toBe('duckduckgo');
});

test('SEARCH_PROVIDERS sets the order, and a provider that blocks is left alone', async () => {
  const { search, failure } = await connect({ SEARCH_PROVIDERS: 'duckduckgo, searxng' });
  providers.duckduckgo.handle = () => ({ status: 202, body: BOT_CHECK });

  for (const query of ['one', 'two']) {
    expect(await search({ query })).toMatchObject({ provider: 'searxng', note: expect.stringContaining('blocked') });
  }
  expect(providers.duckduckgo.requests).toHaveLength(1);
  expect(await failure({ provider: 'brave' })).toContain('Available: duckduckgo, searxng.');
});

test('DISABLED_FUNCTIONS keeps one type of search away from Brave', async () => {
  const { search, failure } = await connect({ DISABLED_FUNCTIONS: 'brave_image_search,brave_local_search' });

  expect([(await search()).provider, (await search({ type: 'image' })).provider]).toEqual(['brave', 'searxng']);
  expect(await failure({ type: 'local' })).toContain('disabled local search');
});

test('searches sent at once queue for a provider that takes one a second, and one that is turned away retries', async () => {
  const { search } = await connect({ BRAVE_REQUESTS_PER_SECOND: undefined });
  const limiter = onePerSecond();
  let isFirst = true;
  providers.brave.handle = (request) => {
    // Someone else has just used the same key.
    if (isFirst) limiter.handle(request);
    isFirst = false;
    return limiter.handle(request);
  };

  const answers = await Promise.all(['a', 'b', 'c', 'd', 'e'].map((query) => search({ query })));
  expect(answers.map(({ provider }) => provider)).toEqual(Array(5).fill('brave'));
  expect(limiter.refused).toBeGreaterThan(0);
});

test('doctor names the remedies, and spends no quota', async () => {
  providers.searxng.handle = () => ({ status: 403 });
  const env = { ...providers.env, BRAVE_API_KEY: undefined, SEARCH_PROVIDERS: 'brave,searxng' };
  const { stdout } = await runCommand(['doctor'], { env });

  expect(stdout).toContain('Set BRAVE_API_KEY');
  expect(stdout).toContain('add json to search.formats');
  expect(providers.searxng.requests.map(({ url }) => url.search)).toEqual(['?format=json']);
});
