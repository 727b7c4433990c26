import { readFileSync } from 'node:fs';
import {
  corpusPath,
  type Platform,
  type RecordedRequest,
  startPlatform,
  startUpstream,
  type TestClient,
} from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ecosystems } from '../../libs/domains/registry/src/ecosystems/index.ts';
import { satisfies } from '../../libs/domains/registry/src/ecosystems/nuget/versioning.ts';

function read(path: string) {
  return readFileSync(corpusPath('registry', path), 'utf8');
}

function vectors(name: string) {
  const rows = read(`vectors/${name}.tsv`).split('\n').slice(1).filter(Boolean);
  expect(rows.length).toBeGreaterThan(0);
  return rows.map((row) => row.split('\t'));
}

function versioningOf(id: string) {
  return ecosystems.find((ecosystem) => ecosystem.id === id)!.versioning;
}

test.each(
  Object.entries({
    semver: 'npm',
    go: 'go',
    maven: 'java-maven',
    nuget: 'nuget',
    pypi: 'python',
    rubygems: 'rubygems',
  }),
)('orders every %s vector', (name, id) => {
  const { isValid, compare } = versioningOf(id);
  const wrong = vectors(`${name}-order`).filter(([a, operator, b]) => {
    const expected = operator === '<' ? 1 : 0;
    return (
      !isValid(a) || !isValid(b) || Math.sign(compare(b, a)) !== expected || -Math.sign(compare(a, b)) !== expected
    );
  });

  expect(wrong).toEqual([]);
});

test.each(
  Object.entries({
    npm: 'npm',
    cargo: 'rust',
    maven: 'java-maven',
    nuget: 'nuget',
    pypi: 'python',
    rubygems: 'rubygems',
  }),
)('matches every %s range vector', (name, id) => {
  const { isValid, requirement } = versioningOf(id);
  const wrong = vectors(`${name}-range`).filter(([range, version, expected]) => {
    const matches =
      id === 'nuget' ? satisfies(version, range) : isValid(version) && requirement(range)?.admits(version);
    return String(matches ?? false) !== expected;
  });

  expect(wrong).toEqual([]);
});

/** From the path that is asked for to the recording that answers it. */
const ROUTES: [RegExp, string][] = [
  [/^\/npm\/(.+)/, 'npm/$1.json'],
  [/^\/simple\/html\/$/, 'pypi-legacy/pypi_simple_response_requests.html'],
  [/^\/simple\/(.+)\/$/, 'pypi-simple-json/$1.json'],
  [/^\/go\/(.+)/, 'goproxy/tree/$1'],
  [/^\/maven\/(.+)\/maven-metadata.xml/, '$1.xml'],
  [/^\/git\/(.+)\.git\/.*/, 'git-refs/$1.pkt'],
  [/^\/v2\/library\/(.+)\/tags\/list/, 'oci/$1.json'],
  [/^\/gems\/info\/(.+)/, 'rubygems/info-$1'],
  [/^\/gems\/api\/v1\/versions\/(.+)/, 'rubygems/versions-$1'],
  [/^\/helm\/index.yaml/, 'helm/local-index-unordered.yaml'],
  [/^\/v3\/index.json/, 'nuget/nuget.org.v3-index.json'],
  [
    /^\/v3\/registration5-gz-semver2\/.*/,
    'nuget/nuget.org.registration-semver2.beta-releases-only.index-inline-pages.json',
  ],
  [/^\/artifactory\/index.json/, 'nuget/localhost-nuget-artifactory.v3-index.json'],
  [/^\/artifactory\/.*\/page\/1.*/, 'nuget/localhost-nuget-artifactory.registration-semver1.mds.page1.json'],
  [/^\/artifactory\/.*\/page\/5.*/, 'nuget/localhost-nuget-artifactory.registration-semver1.mds.page2.json'],
  [/^\/artifactory\/.*/, 'nuget/localhost-nuget-artifactory.registration-semver1.mds.index.json'],
  [/^\/ui\/docs\/components\/(.+)\.md/, 'shadcn/docs-source/$1.mdx'],
  [/^\/ui\/(.+)/, 'shadcn/$1'],
];

function replay({ url }: RecordedRequest) {
  const [pattern, recording] = ROUTES.find(([route]) => route.test(url.pathname)) ?? [/.*/, 'none'];
  try {
    return {
      body: read(`responses/${url.pathname.replace(pattern, recording)}`).replaceAll('{{request.baseUrl}}', url.origin),
    };
  } catch {
    return undefined;
  }
}

describe('recorded replies', async () => {
  const upstream = await startUpstream(replay);
  const { url } = upstream;
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    const env = {
      NPM_CONFIG_REGISTRY: `${url}/npm`,
      PIP_INDEX_URL: `${url}/simple`,
      GOPROXY: `${url}/go`,
      MAVEN_REPOSITORIES: `${url}/maven`,
      GITHUB_SERVER_URL: `${url}/git`,
      DOCKER_HUB_URL: url,
      RUBYGEMS_URL: `${url}/gems`,
      NUGET_SOURCE_URL: `${url}/v3/index.json`,
      SHADCN_BASE_URL: `${url}/ui`,
      EGRESS_ALLOW_PRIVATE: '127.0.0.1',
    };
    platform = await startPlatform({ shape: 'stdio', env });
    client = await platform.connect();
  });
  afterAll(() => Promise.all([platform.stop(), upstream.stop()]));

  const goOracle = read('responses/goproxy/expected-latest.txt').trim().split('\n');

  test.each([
    ...goOracle.map((line) => ['go', ...line.split(' ')]),
    ['npm', 'chalk', '2.4.2'],
    ['npm', 'react', '16.6.0'],
    ['npm', 'old_latest', '1.6.0'],
    ['npm', 'etag_deprecated', '1.7.0'],
    ['npm', 'opentelemetry-api', '1.0.4'],
    ['python', 'black', '19.10b0'],
    ['python', 'pyyaml', '3.13'],
    ['python', 'html', '2.19.1'],
    ['java-maven', 'maven:with_date_releases', '3.2.2'],
    ['java-maven', 'maven:with_release', '23.6-jre'],
    ['java-gradle', 'gradle-plugins:org_springframework_boot', '2.1.4.RELEASE'],
    ['github-actions', 'actions/checkout', 'v3.5.2'],
    ['github-actions', 'actions/codeql-action@v2.3.0', 'v3.30.0'],
    ['swift', 'swift/vapor', '4.77.2'],
    ['swift', 'swift/quick', '7.0.2'],
    ['docker', 'python:2.7-slim', '3.6-slim'],
    ['docker', 'ubuntu', '17.10'],
    ['docker', 'kube_state_metrics', 'v1.6.0'],
    ['rubygems', 'nokogiri', '1.10.9'],
    ['rubygems', 'rack', '2.2.3'],
    ['rubygems', 'business', '1.13.0'],
    ['helm', `${url}/helm/nginx`, '0.2.0'],
    ['nuget', 'OpenTelemetry.Instrumentation.SqlClient', '1.12.0-beta.2'],
    ['nuget', 'Microsoft.Data.SqlClient', '6.0.2', `${url}/artifactory/index.json`],
  ])('%s %s is %s', async (ecosystem, query, expected, registry) => {
    const [first] = await client.json('search_packages', { ecosystem, query, registry });

    expect(first.tag ?? first.latestVersion, JSON.stringify(first)).toBe(expected);
  });

  test('shadcn/ui', async () => {
    expect((await client.json('shadcn', { action: 'list' })).length).toBeGreaterThan(60);
    expect((await client.json('shadcn', { action: 'search', query: 'button' }))[0].name).toBe('button');
    expect(await client.json('shadcn', { action: 'details', componentName: 'button' })).toMatchObject({
      installation: 'npx shadcn@latest add button',
      props: [{ name: 'variant', default: '"default"' }, { name: 'size' }],
    });
  });
});
