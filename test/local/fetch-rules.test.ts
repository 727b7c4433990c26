import { type Env, type Platform, startPlatform, startUpstream, type Upstream } from '@devtools/testing';
import { afterAll, describe, expect, test } from 'vitest';

const running: (Platform | Upstream)[] = [];
afterAll(() => Promise.all(running.map((each) => each.stop())));

async function connect(env: Env) {
  const platform = await startPlatform({ shape: 'stdio', env });
  running.push(platform);
  return platform.connect();
}

async function startSite(handle: Upstream['handle'] = () => ({ body: 'The page.' })) {
  const site = await startUpstream(handle);
  running.push(site);
  return site;
}

function redirectTo(location: string) {
  return startSite(() => ({ status: 302, headers: { location } }));
}

describe('the egress guard', () => {
  test('refuses a private address by default, by number or by name, and names the setting', async () => {
    const [client, site] = await Promise.all([connect({}), startSite()]);
    for (const host of ['127.0.0.1', 'localhost']) {
      const failure = await client.failure('fetch_url', { url: `http://${host}:${site.port}/` });
      expect(failure).toMatch(/range: loopback.*EGRESS_ALLOW_PRIVATE/);
    }
    expect(site.requests).toEqual([]);
  });

  test('judges each redirect', async () => {
    const [client, inner] = await Promise.all([connect({ EGRESS_ALLOW_PRIVATE: 'localhost' }), startSite()]);
    const allowed = await redirectTo(inner.url);

    expect(await client.failure('fetch_url', { url: `http://localhost:${allowed.port}/` })).toContain('not a public');
    allowed.handle = () => ({ body: `<html><meta http-equiv="refresh" content="0;url=${inner.url}">` });
    expect(await client.failure('fetch_url', { url: `http://localhost:${allowed.port}/` })).toContain('not a public');
    expect([allowed.requests.length, inner.requests.length]).toEqual([2, 0]);
  });
});

test('a denied domain is refused however it is written or reached', async () => {
  const client = await connect({ EGRESS_ALLOW_PRIVATE: '127.0.0.0/8,localhost', FETCH_DENY_DOMAINS: '*.LocalHost' });
  const denied = await startSite();
  const redirect = await redirectTo(`http://localhost:${denied.port}/`);

  for (const url of [redirect.url, `http://LOCALHOST.:${denied.port}`, `http://docs.localhost:${denied.port}`]) {
    expect(await client.failure('fetch_url', { url })).toContain('FETCH_DENY_DOMAINS');
  }
  expect(denied.requests).toEqual([]);
});

test('robots.txt is obeyed as RFC 9309 says', async () => {
  const client = await connect({ EGRESS_ALLOW_PRIVATE: '127.0.0.1', FETCH_RESPECT_ROBOTS: 'true' });
  const body = 'User-agent: *\nDisallow: /\n\nUser-agent: mcp-devtools\nDisallow: /secret\nAllow: /secret/open';

  async function outcomes(status: number) {
    const site = await startSite(({ url }) => (url.pathname === '/robots.txt' ? { status, body } : { body: 'Page.' }));
    const results = [];
    for (const path of ['/page', '/secret', '/secret/open'])
      results.push(await client.call('fetch_url', { url: site.url + path }));
    const fetched = site.requests.map(({ url }) => url.pathname);
    return { allowed: results.map(({ isError }) => !isError), fetched };
  }

  expect(await outcomes(200)).toEqual({
    allowed: [true, false, true],
    fetched: ['/robots.txt', '/page', '/secret/open'],
  });
  for (const status of [401, 403, 404]) expect((await outcomes(status)).allowed).toEqual([true, true, true]);
  const failing = await outcomes(500);
  expect(failing.allowed).toEqual([false, false, false]);
  expect(new Set(failing.fetched)).toEqual(new Set(['/robots.txt']));
});

test('one deadline covers the download and the conversion, and names the stage', async () => {
  const client = await connect({ EGRESS_ALLOW_PRIVATE: '127.0.0.1', FETCH_TIMEOUT: '1s', FETCH_MAX_SIZE_MB: '50' });
  const heavy = Buffer.alloc(48 * 2 ** 20, '<li><b>x');
  const site = await startSite(({ url }, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).write('<ul>');
    // Arrives in time, but takes seconds to convert.
    if (url.pathname === '/heavy') response.end(heavy);
    return 'handled';
  });

  expect(await client.failure('fetch_url', { url: `${site.url}/stalled` })).toMatch(
    /^Downloading from .* within the 1 s/,
  );
  expect(await client.failure('fetch_url', { url: `${site.url}/heavy` })).toMatch(
    /^Converting the page .* within the 1 s/,
  );
});
