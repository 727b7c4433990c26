import { type RecordedRequest, startUpstream } from '@devtools/testing';
import { gitRefs, mavenMetadata, packument, serve } from './registry-documents.ts';

const TOKEN = 'repository-token';
const PREFIX = '/artifactory/';
const TAGS = [
  'latest',
  '3.11-slim',
  '3.12',
  '3.12-slim',
  '3.12.4',
  '3.13',
  '3.13-slim',
  '3.13.1',
  '3.14.0rc1',
  'abc1234def',
];

function file(filename: string, yanked: boolean | string = false) {
  return { filename, yanked, 'upload-time': '2026-01-02T00:00:00Z' };
}

function nugetLeaf(version: string, fields: object = {}) {
  return {
    catalogEntry: { id: 'Acme.Log', version, description: 'Logs.', published: '2026-01-02T00:00:00Z', ...fields },
  };
}

/** Three tags a page, whatever is asked for, with a link that forgets the path prefix. */
function tagPage({ url }: RecordedRequest) {
  const start = TAGS.indexOf(url.searchParams.get('last') ?? '') + 1;
  const tags = TAGS.slice(start, start + 3);
  const link = `</v2/library/python/tags/list?n=3&last=${tags.at(-1)}>; rel="next"`;
  return { json: { tags }, headers: start + 3 < TAGS.length ? { link } : {} };
}

function imageManifest(tag: string) {
  const reply = {
    headers: { 'docker-content-digest': `sha256:${tag}` },
    json: { layers: [{ size: 100 }, { size: 23 }] },
  };
  return [`docker/v2/library/python/manifests/${tag}`, () => reply];
}

function documents(base: string) {
  return {
    'npm/web': packument(['1.0.0', '1.1.0', '2.0.0']),
    'npm/calm': packument(['1.0.0']),
    'npm/old': { versions: { '1.0.0': { deprecated: 'Gone.' } } },
    'pypi/simple/acme-lib/': {
      files: [
        file('acme_lib-1.0.tar.gz'),
        file('acme_lib-1.10-py3-none-any.whl'),
        file('acme-lib-1.10.tar.gz', true),
        file('acme_lib-2.0rc1.zip'),
        file('acme_lib-2024.9.tar.gz', 'Typo.'),
      ],
    },
    'pypi/simple/plain/':
      '<a href="/a">plain-1.0.tar.gz</a> <a data-requires-python=">=3" data-yanked="" href="/b">plain-1.1.tar.gz</a>',
    'pypi/pypi/acme-lib/1.10/json': {
      info: { summary: 'A library.', license: 'MIT', project_urls: { Source: 'https://git.test/lib' } },
    },
    'go/example.test/!acme/lib/@v/list': 'v1.5.2\nv1.4.0\nv1.5.1\nv2.0.0\nv3.0.0+incompatible\n',
    'go/example.test/!acme/lib/@v/v1.5.2.mod':
      'module example.test/Acme/lib\n\n// Published by mistake.\nretract [v1.5.2, v1.9.0]\n',
    'go/example.test/!acme/lib/@v/v1.5.1.info': { Version: 'v1.5.1', Time: '2026-01-02T00:00:00Z' },
    ...Object.fromEntries(
      [2, 3, 4, 5].map((major) => [
        `go/example.test/!acme/lib/v${major}/@v/list`,
        'v1.4.0\nv2.0.0\nv3.1.0\nv4.0.0-rc.1\n',
      ]),
    ),
    'maven/com/acme/core/maven-metadata.xml': mavenMetadata(['1.9', '1.10', '2.0-RC1', '20040616', '1.9.1']),
    'maven/com/acme/core/1.10/core-1.10.pom': () => ({
      headers: { 'last-modified': 'Fri, 02 Jan 2026 00:00:00 GMT' },
      body: '<project><description>The core.</description><licenses><license><name>MIT</name></license></licenses></project>',
    }),
    'maven/solrsearch/select': { response: { docs: [{ latestVersion: '1.9' }] } },
    'plugins/com/acme/tool/com.acme.tool.gradle.plugin/maven-metadata.xml': mavenMetadata(['3.0.0']),
    'git/acme/kit.git/info/refs': gitRefs({
      'heads/9.0.0': 1,
      'tags/1.2.0': 2,
      'tags/v1.3.0': 3,
      'tags/2.0.0': 4,
      'tags/3.0.0-beta.1.2': 5,
    }),
    'git/acme/setup.git/info/refs': gitRefs({
      'tags/v1': 1,
      'tags/v1.0.0': 1,
      'tags/v2': 2,
      'tags/v2.1.0': 7,
      'tags/v2.1.0^{}': 2,
      'tags/bundle-v9.0.0': 3,
    }),
    'git/acme/fixed.git/info/refs': gitRefs({ 'tags/v1': 1, 'tags/v2.0.0': 2 }),
    'cargo/se/rd/serde':
      '{"vers":"1.0.1"}\n{"vers":"1.2.0","pubtime":"2026-01-02T00:00:00Z"}\n{"vers":"1.3.0","yanked":true}\n',
    'cargo/3/l/log': '{"vers":"0.4.0"}\n',
    'cargo/config.json': { api: `${base}crates` },
    'crates/api/v1/crates/serde/1.2.0': { version: { description: 'Serialises.', license: 'MIT' } },
    'nuget/index.json': {
      resources: [
        { '@type': 'RegistrationsBaseUrl', '@id': `${base}nuget/old/` },
        { '@type': 'RegistrationsBaseUrl/3.6.0', '@id': `${base}nuget/all/` },
      ],
    },
    'nuget/all/acme.log/index.json': {
      items: [{ items: [nugetLeaf('1.0.0')] }, { '@id': `${base}nuget/all/acme.log/page2.json` }],
    },
    'nuget/all/acme.log/page2.json': {
      items: [nugetLeaf('1.0.0.1'), nugetLeaf('2.0.0', { listed: false }), nugetLeaf('3.0.0-Preview')],
    },
    'gems/info/rack': '---\n2.2.0 |checksum:a\n3.0.1-java |checksum:b\n3.0.1 |checksum:c\n3.1.0.beta1 |checksum:d\n',
    'gems/api/v1/versions/rack.json': [
      { number: '3.0.1', created_at: '2026-01-02T00:00:00Z', summary: 'Serves.', licenses: ['MIT'] },
    ],
    'helm/index.yaml':
      'entries:\n  redis:\n    - version: 1.9.0\n    - { version: 1.10.0, description: Caches., created: 2026-01-02T00:00:00Z }\n    - version: 2.0.0-rc.1\n',
    'docker/v2/library/python/tags/list': tagPage,
    ...Object.fromEntries(TAGS.map(imageManifest)),
  };
}

/** One server that holds every ecosystem beneath a path prefix and behind a token, as Artifactory does. */
export async function startRepositoryManager() {
  const upstream = await startUpstream((request) => {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return { status: 401 };
    return serve(documents(base), request, PREFIX);
  });
  const base = upstream.url + PREFIX;
  const env = {
    NPM_CONFIG_REGISTRY: `${base}npm`,
    PIP_INDEX_URL: `${base}pypi/simple`,
    GOPROXY: `${base}go,direct`,
    MAVEN_REPOSITORIES: `${base}maven,${base}plugins/`,
    GITHUB_SERVER_URL: `${base}git`,
    CARGO_INDEX_URL: `sparse+${base}cargo/`,
    NUGET_SOURCE_URL: `${base}nuget/index.json`,
    RUBYGEMS_URL: `${base}gems`,
    DOCKER_HUB_URL: `${base}docker`,
  };
  return { upstream, base, env, config: { registries: [{ url: base, token: TOKEN }] } };
}
