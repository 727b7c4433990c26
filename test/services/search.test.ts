import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  freePort,
  runCommand,
  startPlatform,
  startProcess,
  startRedis,
  startUpstream,
  temporaryFolder,
} from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { BOT_CHECK, onePerSecond, startProviders } from '../support/search-providers.ts';

function stoppedAfterwards<Running extends { stop(): unknown }>(running: Running) {
  onTestFinished(async () => {
    await running.stop();
  });
  return running;
}

/** Debian's searx, whose only engine is a JSON service of ours. */
async function startSearx(engineUrl: string) {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const port = await freePort();
  const engine = {
    name: 'local',
    shortcut: 'lo',
    engine: 'json_engine',
    categories: 'general',
    paging: true,
    enable_http: true,
    search_url: `${engineUrl}/?q={query}&page={pageno}`,
    results_query: 'hits',
    url_query: 'url',
    title_query: 'title',
    content_query: 'text',
  };
  const settings = {
    general: { debug: false, instance_name: 'tests' },
    brand: {},
    search: { safe_search: 0, autocomplete: '', default_lang: '', ban_time_on_fail: 0, max_ban_time_on_fail: 0 },
    server: {
      port,
      bind_address: '127.0.0.1',
      secret_key: 'key-of-the-tests',
      base_url: false,
      image_proxy: false,
      http_protocol_version: '1.0',
    },
    ui: {
      static_path: '/usr/share/python3-searx/static',
      templates_path: '/usr/share/python3-searx/templates',
      default_theme: 'oscar',
    },
    outgoing: { request_timeout: 10, useragent_suffix: '', pool_connections: 10, pool_maxsize: 10 },
    engines: [engine],
    locales: { en: 'English' },
    doi_resolvers: { none: engineUrl },
    default_doi_resolver: 'none',
  };
  writeFileSync(join(folder, 'settings.yml'), JSON.stringify(settings));
  const env = { PATH: process.env.PATH, HOME: folder, SEARX_SETTINGS_PATH: join(folder, 'settings.yml') };
  stoppedAfterwards(await startProcess('searx-run', [], { env, cwd: folder, ready: /Serving Flask app/ }));
  const url = `http://127.0.0.1:${port}`;
  await expect
    .poll(() => fetch(`${url}/search?format=json`).then(({ status }) => status), { timeout: 20_000 })
    .toBe(400);
  return url;
}

test('searches through a real searx', async () => {
  const engine = stoppedAfterwards(
    await startUpstream(({ url: { searchParams } }) => {
      if (searchParams.get('q') === 'outage') return { status: 500 };
      const ranks = Array.from({ length: 10 }, (_, index) => (Number(searchParams.get('page')) - 1) * 10 + index);
      const hits = ranks.map((rank) => ({
        url: `https://docs.test/${rank}`,
        title: `Guide ${rank}`,
        text: searchParams.get('q'),
      }));
      return { json: { hits: searchParams.get('q') === 'nothing' ? [] : hits } };
    }),
  );
  const env = { SEARXNG_BASE_URL: await startSearx(engine.url) };
  const client = await stoppedAfterwards(
    await startPlatform({ shape: 'services', domains: ['search'], env }),
  ).connect();

  const { provider, results } = await client.json('internet_search', { query: 'café & helm', count: 4, offset: 2 });
  expect(provider).toBe('searxng');
  expect(results).toEqual(
    [8, 9, 10, 11].map((rank) => ({
      title: `Guide ${rank}`,
      url: `https://docs.test/${rank}`,
      description: 'café & helm',
    })),
  );

  // Unquoted, searx would take these words for a choice of engine and of language.
  expect((await client.json('internet_search', { query: '!lo :de css' })).results[0].description).toBe(
    '"!lo" ":de" css',
  );
  expect(await client.json('internet_search', { query: 'nothing' })).toMatchObject({ resultCount: 0 });
  expect((await client.json('internet_search', { query: 'helm', freshness: 'pw' })).note).toContain(
    'cannot filter by time',
  );
  expect((await runCommand(['doctor'], { env })).stdout).toMatch(/ok.*searxng/);
  expect(await client.failure('internet_search', { query: 'outage' })).toContain('engines failed (local:');
});

test("replicas share a provider's rate limit and its back-off", async () => {
  const providers = stoppedAfterwards(await startProviders());
  const redis = stoppedAfterwards(await startRedis());
  const env = { ...providers.env, REDIS_URL: redis.url, BRAVE_REQUESTS_PER_SECOND: undefined };
  const replicas = await Promise.all(
    [1, 2].map(async () =>
      stoppedAfterwards(await startPlatform({ shape: 'services', domains: ['search'], env })).connect(),
    ),
  );

  providers.duckduckgo.handle = () => ({ status: 202, body: BOT_CHECK });
  for (const replica of replicas) {
    expect(await replica.failure('internet_search', { query: 'helm', provider: 'duckduckgo' })).toContain('blocked');
    // Loads what a first search loads, which would otherwise delay one request into the next one's second.
    await replica.json('internet_search', { query: 'helm', provider: 'searxng' });
  }
  expect(providers.duckduckgo.requests).toHaveLength(1);

  const limiter = onePerSecond();
  providers.brave.handle = limiter.handle;
  const answers = await Promise.all(
    [0, 1, 2, 3].map((n) => replicas[n % 2]!.json('internet_search', { query: `query ${n}` })),
  );
  expect(answers.map(({ provider }) => provider)).toEqual(Array(4).fill('brave'));
  expect(limiter.refused).toBe(0);
});
