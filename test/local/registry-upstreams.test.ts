import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  builtApp,
  connectOverStdio,
  type Env,
  isolatedEnv,
  startPlatform,
  startUpstream,
  temporaryFolder,
  type TestClient,
} from '@devtools/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { gitRefs, mavenMetadata, packument, serve } from '../support/registry-documents.ts';

const registry = await startUpstream();
const other = await startUpstream();
beforeEach(() => {
  registry.requests.length = other.requests.length = 0;
  registry.handle = other.handle = () => ({ json: packument(['1.0.0']) });
});
afterAll(() => Promise.all([registry.stop(), other.stop()]));

const ADDRESSES = {
  NPM_CONFIG_REGISTRY: `${registry.url}/npm`,
  PIP_INDEX_URL: `${registry.url}/simple`,
  MAVEN_REPOSITORIES: registry.url,
  DOCKER_HUB_URL: registry.url,
  CARGO_INDEX_URL: registry.url,
  GOPROXY: registry.url,
  GITHUB_SERVER_URL: registry.url,
};

/** One gateway for the enclosing group of tests. */
function gateway(env: Env, config?: object) {
  const started = {} as { client: TestClient };
  beforeAll(async () => {
    const platform = await startPlatform({ shape: 'stdio', env: { ...ADDRESSES, ...env }, config });
    started.client = await platform.connect();
    return () => platform.stop();
  });
  return started;
}

async function search({ client }: { client: TestClient }, query: string, input: object = {}) {
  return (await client.json('search_packages', { ecosystem: 'npm', query, ...input }))[0];
}

describe('with default settings', () => {
  const server = gateway({}, { registries: [{ url: `${registry.url}/npm/`, username: 'ci', password: 'secret' }] });

  test.each([
    ['a rate limit', { status: 429, headers: { 'retry-after': '60' } }, /rate limited\. Try again in 60 s/],
    ['an outage', { status: 500 }, /down or overloaded/],
    ['a refusal', { status: 401 }, /access denied\. Check its login/],
    ['a sign-in page', { body: '<html><a href="/login">Sign in</a></html>' }, /unexpected reply/],
    ['an error sent as a success', { json: { error: 'maintenance' } }, /unexpected reply/],
    ['an empty reply', { body: '' }, /unexpected reply/],
  ])('does not take %s for a missing package', async (_, reply, reason) => {
    registry.handle = () => reply;

    for (const ecosystem of ['npm', 'python', 'rust'])
      expect((await search(server, 'failing', { ecosystem })).skipReason).toMatch(reason);
  });

  test.each([
    ['not found: fetch timed out', /timed out fetching it/],
    ['not found: module git.test/a: no matching versions', /not found/],
  ])("reads the reason in a Go proxy's 404: %s", async (body, reason) => {
    registry.handle = () => ({ status: 404, body });

    expect((await search(server, `git.test/a${body.length}`, { ecosystem: 'go' })).skipReason).toMatch(reason);
  });

  test.each([
    ['blocked', { status: 403, body: '<html>Request blocked</html>' }, /access denied/],
    ['tokenless', { json: {} }, /unexpected/],
    ['hidden', { status: 403, json: { errors: [{ code: 'DENIED' }] } }, /not found/],
  ])("tells a token service's failure from a missing image: %s", async (query, reply, reason) => {
    const challenge = { status: 401, headers: { 'www-authenticate': `Bearer realm="${registry.url}/token"` } };
    registry.handle = ({ url }) => (url.pathname === '/token' ? reply : challenge);

    expect(await server.client.failure('search_packages', { ecosystem: 'docker', query })).toMatch(reason);
  });

  test.each(['github-actions', 'swift'])('does not call a %s repository without tags missing', async (ecosystem) => {
    registry.handle = () => ({ body: gitRefs({ 'heads/main': 1 }) });

    expect((await search(server, 'acme/untagged', { ecosystem })).skipReason).toMatch(/^exists/);
  });

  test('says how to get the part of a long manifest that did not fit', async () => {
    const dependencies = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`long-${index}`, `file:../a`]));
    const content = JSON.stringify({ dependencies });
    const first = await server.client.call('check_dependencies', { file_name: 'package.json', content });
    const offset = Number(/offset: (\d+)/.exec(first.texts[1])?.[1]);
    const rest = await server.client.json('check_dependencies', { file_name: 'package.json', content, offset });

    expect(first.texts.join('').length).toBeLessThanOrEqual(40_000);
    expect(first.text).toContain(`"long-${offset - 1}"`);
    expect(rest.map(({ name }) => name)).toEqual(Object.keys(dependencies).slice(offset));
  });

  test('makes one request for many identical calls', async () => {
    await Promise.all(Array.from({ length: 30 }, () => search(server, 'popular')));

    expect(registry.requests).toHaveLength(1);
  });

  test('reads a document of 20 MB', async () => {
    registry.handle = () => ({ json: packument(['1.0.0', '2.0.0'], { readme: 'x'.repeat(20 * 2 ** 20) }) });

    expect(await search(server, 'huge')).toMatchObject({ latestVersion: '2.0.0' });
  });

  test('flags a pre-release that is all there is, and a version that was never published', async () => {
    registry.handle = () => ({ json: packument(['1.4.5-lts.1']) });

    expect(await search(server, 'early@^9')).toMatchObject({
      latestVersion: '1.4.5-lts.1',
      note: '1.4.5-lts.1 is a pre-release; no published version matches ^9',
    });
  });

  test('says when an endless list of tags was cut short', async () => {
    registry.handle = () => ({
      json: { tags: ['1.0'] },
      headers: { link: `<${other.url}/elsewhere?last=1.0>; rel="next"` },
    });

    expect((await search(server, 'endless', { ecosystem: 'docker' })).note).toContain('cut short');
    expect(other.requests).toEqual([]);
  });

  test('sends a login only beneath its address, across redirects too', async () => {
    const hops = {
      '/npm/moved': '/npm-other/moved',
      '/npm-other/moved': '/npm/back',
      '/npm/back': `${other.url}/npm/moved`,
    };
    registry.handle = ({ url }) => ({ status: 302, headers: { location: hops[url.pathname] } });
    await search(server, 'moved');

    const login = `Basic ${btoa('ci:secret')}`;
    expect(registry.requests.map(({ headers }) => headers.authorization)).toEqual([login, undefined, login]);
    expect(other.requests).toEqual([]);
  });

  test.each(['../admin', 'a?b=c', '@acme/../../x', 'a#b'])('sends no request for the name %s', async (name) => {
    expect((await search(server, name)).skipReason).toContain('not a valid name');
    expect(registry.requests).toEqual([]);
  });

  test.each([
    ['search_packages', { ecosystem: 'npm', query: 'a', registry: other.url }],
    ['search_packages', { ecosystem: 'docker', query: `127.0.0.1:${other.port}/a` }],
    ['search_packages', { ecosystem: 'docker', query: 'a', registry: 'custom', customRegistry: other.url }],
    ['search_packages', { ecosystem: 'swift', query: `${other.url}/acme/a.git` }],
    ['search_packages', { ecosystem: 'helm', query: `${other.url}/a` }],
    ['check_dependencies', { file_name: 'requirements.txt', content: `--extra-index-url ${other.url}\na` }],
    ['check_dependencies', { file_name: 'Gemfile', content: `source "${other.url}"\ngem "a"` }],
  ])("guards a caller's registry, and asks no other in its place: %s %#", async (tool, input) => {
    expect((await server.client.call(tool, input)).text).toContain('EGRESS_ALLOW_PRIVATE');
    expect([...registry.requests, ...other.requests]).toEqual([]);
  });

  test('falls back on a dated snapshot of Bedrock models', async () => {
    const { models, note } = await server.client.json('search_packages', { ecosystem: 'bedrock', query: 'nova pro' });

    expect(models).toMatchObject([{ modelId: 'amazon.nova-pro-v1:0' }]);
    expect(note).toMatch(/snapshot of \d{4}-\d\d-\d\d/);
  });

  test('reads a manifest by its path, as Windows saves it, with the .npmrc beside it', async () => {
    const folder = temporaryFolder();
    const manifest = JSON.stringify({ dependencies: { '@acme/ui': '1.0.0' } });
    writeFileSync(join(folder, 'package.json'), `\uFEFF${manifest}`, 'utf16le');
    writeFileSync(join(folder, '.npmrc'), `@acme:registry=${registry.url}/npm/acme/\r\n`);

    expect(await server.client.json('check_dependencies', { path: join(folder, 'package.json') })).toMatchObject([
      { latestVersion: '1.0.0' },
    ]);
    expect(registry.requests.map(({ url }) => url.pathname)).toEqual(['/npm/acme/@acme%2Fui']);
  });
});

describe('once the cache has expired', () => {
  const server = gateway({ PACKAGE_CACHE_TTL: '1ms', EGRESS_ALLOW_PRIVATE: '127.0.0.1', TOOL_TIMEOUT: '4s' });

  async function searchLater(query: string) {
    await sleep(5);
    return search(server, query);
  }

  test('revalidates, sees a new version, and outlasts an outage', async () => {
    registry.handle = ({ headers }) =>
      headers['if-none-match'] ? { status: 304 } : { json: packument(['1.0.0']), headers: { etag: '"1"' } };
    await searchLater('growing');
    expect(await searchLater('growing')).toMatchObject({ latestVersion: '1.0.0' });
    expect(registry.requests[1].headers['if-none-match']).toBe('"1"');

    registry.handle = () => ({ json: packument(['1.0.0', '1.1.0']) });
    expect(await searchLater('growing')).toMatchObject({ latestVersion: '1.1.0' });

    registry.handle = () => ({ status: 500 });
    expect(await searchLater('growing')).toMatchObject({
      latestVersion: '1.1.0',
      note: expect.stringMatching(/^stale/),
    });
  });

  test('does not repeat an old "not found" during an outage', async () => {
    registry.handle = () => undefined;
    await searchLater('absent');
    registry.handle = () => ({ status: 500 });

    expect((await searchLater('absent')).skipReason).toContain('is down');
  });

  test('answers for the other packages when one request hangs', async () => {
    registry.handle = ({ url }) => (url.pathname.endsWith('slow') ? 'handled' : { json: packument(['1.0.0']) });

    expect(await server.client.json('search_packages', { ecosystem: 'npm', data: ['quick', 'slow'] })).toMatchObject([
      { latestVersion: '1.0.0' },
      { skipReason: expect.stringContaining('time ran out') },
    ]);
  });

  test("asks the default index only for what a manifest's extra index lacks", async () => {
    other.handle = (request) => serve({ 'inner/': '<a href="x">inner-1.0.tar.gz</a>' }, request);
    registry.handle = ({ url }) => ({ body: `<a href="x">${url.pathname.split('/')[2]}-9.0.tar.gz</a>` });
    const content = `--extra-index-url ${other.url.replace('//', '//me:pw@')}\ninner\nouter`;

    expect(await server.client.json('check_dependencies', { file_name: 'requirements.txt', content })).toMatchObject([
      { name: 'inner', latestVersion: '1.0' },
      { name: 'outer', latestVersion: '9.0' },
    ]);
    expect(registry.requests.map(({ url, headers }) => [url.pathname, headers.authorization])).toEqual([
      ['/simple/outer/', undefined],
    ]);
    expect(other.requests[0].headers.authorization).toBe(`Basic ${btoa('me:pw')}`);
  });
});

describe("with a login for the operator's token service", () => {
  const registries = [{ url: registry.url, username: 'ci', password: 'secret' }];
  const server = gateway({ EGRESS_ALLOW_PRIVATE: '127.0.0.1' }, { registries });

  test("fetches no token with it for a caller's registry that points there", async () => {
    other.handle = () => ({ status: 401, headers: { 'www-authenticate': `Bearer realm="${registry.url}/token"` } });
    registry.handle = ({ headers }) => ({ json: { token: headers.authorization ? 'private' : 'anonymous' } });
    await server.client.call('search_packages', { ecosystem: 'docker', query: `127.0.0.1:${other.port}/a` });

    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer anonymous']);
  });
});

describe('with a cooldown', () => {
  const server = gateway({ PACKAGE_COOLDOWN_HOURS: '72' });
  const now = new Date();
  const held = { latestVersion: '2.0.0', note: '2.1.0 is held back by the cooldown' };

  test('holds back a new npm release, whose date only the full document has', async () => {
    const time = { '2.0.0': '2020-01-01T00:00:00Z', '2.1.0': now.toISOString() };
    registry.handle = ({ headers }) => ({
      json: packument(['2.0.0', '2.1.0'], headers.accept.includes('install') ? {} : { time }),
    });

    expect(await search(server, 'fresh@^2.0.0')).toMatchObject({ ...held, latestInRange: '2.0.0' });
  });

  test('holds back a new Maven release, by the date of its POM', async () => {
    registry.handle = ({ url }) => {
      if (!url.pathname.endsWith('.pom')) return { body: mavenMetadata(['2.0.0', '2.1.0']) };
      return {
        body: '<project/>',
        headers: { 'last-modified': (url.pathname.includes('2.1.0') ? now : new Date(0)).toUTCString() },
      };
    };

    expect(await search(server, 'com.acme:fresh', { ecosystem: 'java-maven' })).toMatchObject(held);
  });
});

describe("a project's .npmrc", () => {
  const host = other.url.replace('http:', '');

  async function inProject(npmrc: string[], env: Env) {
    const home = temporaryFolder();
    const cwd = join(home, 'project');
    mkdirSync(cwd);
    writeFileSync(join(home, '.npmrc'), '_auth=dXNlcjpzZWNyZXQ=\n');
    writeFileSync(join(cwd, '.npmrc'), npmrc.join('\n'));
    const client = await connectOverStdio({
      command: process.execPath,
      args: [builtApp('gateway')],
      env: isolatedEnv(home, { ...ADDRESSES, ...env }),
      cwd,
    });
    onTestFinished(() => client.close());
    return { client };
  }

  test("names registries and logins, but reads neither our environment nor the user's login", async () => {
    const server = await inProject(
      [
        ...['own', 'braced', 'bare', 'password'].map((scope) => `@${scope}:registry=${other.url}/${scope}/`),
        `@path:registry=${other.url}/\${SECRET}/`,
        `${host}/own/:_authToken=literal`,
        `${host}/braced/:_authToken=\${SECRET}`,
        `${host}/bare/:_authToken=$SECRET`,
        `${host}/password/:username=me`,
        `${host}/password/:_password=\${SECRET}`,
      ],
      { SECRET: 'c2VjcmV0', EGRESS_ALLOW_PRIVATE: '127.0.0.1' },
    );
    for (const scope of ['own', 'braced', 'bare', 'password']) await search(server, `@${scope}/a`);

    expect((await search(server, '@path/a')).skipReason).toContain('could not resolve the registry');
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer literal',
      undefined,
      undefined,
      undefined,
    ]);
    expect(registry.requests).toEqual([]);
  });

  test('reaches no private address by itself', async () => {
    const server = await inProject([`@acme:registry=${other.url}`], {});

    expect((await search(server, '@acme/a')).skipReason).toContain('EGRESS_ALLOW_PRIVATE');
    expect(other.requests).toEqual([]);
  });
});
