import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { commit } from '../support/registry-documents.ts';
import { startRepositoryManager } from '../support/repository-manager.ts';

const manager = await startRepositoryManager();
afterAll(() => manager.upstream.stop());

const PYTHON = { name: 'Acme_Lib', latestVersion: '1.10', registry: 'pypi' };
const GO = {
  name: 'example.test/Acme/lib',
  latestVersion: 'v1.5.1',
  nextMajor: 'example.test/Acme/lib/v3@v3.1.0',
  registry: 'go',
};
const MAVEN = { name: 'com.acme:core', latestVersion: '1.10' };
const SWIFT = { name: 'github.com/acme/kit', latestVersion: '2.0.0', registry: 'swift' };
const KIT = 'https://github.com/acme/kit.git';
const CHARTS = `${manager.base}helm`;

describe.each(inject('shapes'))('private registries (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    platform = await startPlatform({ shape, domains: ['registry'], env: manager.env, config: manager.config });
    client = await platform.connect();
  });
  afterAll(() => platform.stop());

  function search(ecosystem: string, input: object) {
    return client.json('search_packages', { ecosystem, ...input });
  }

  test.each([
    [
      'python',
      { query: 'Acme_Lib>=1.0,<1.5' },
      { ...PYTHON, currentVersion: '1.0', latestInRange: '1.0', updateType: 'minor' },
    ],
    [
      'python',
      { data: ['# pinned', 'Acme_Lib==2024.9'] },
      { latestVersion: '2024.9', deprecated: '2024.9 is yanked: Typo.' },
    ],
    ['python', { data: { Acme_Lib: '1.0' } }, { ...PYTHON, currentVersion: '1.0' }],
    ['python', { query: 'Acme_Lib@>=1.0,<1.5' }, { ...PYTHON, latestInRange: '1.0' }],
    ['python', { query: 'Acme_Lib@latest' }, PYTHON],
    ['python', { data: { Acme_Lib: 'latest' } }, PYTHON],
    ['python', { query: 'plain' }, { latestVersion: '1.0' }],
    ['python-pyproject', { query: 'Acme_Lib' }, PYTHON],
    [
      'python-pyproject',
      { data: { dependencies: { python: '^3.11', Acme_Lib: '^1.0' } } },
      { ...PYTHON, latestInRange: '1.10' },
    ],
    ['python-pyproject', { data: { 'optional-dependencies': { cli: { Acme_Lib: '>=1' } } } }, PYTHON],
    ['python-pyproject', { data: { 'dev-dependencies': ['Acme_Lib'] } }, PYTHON],
    ['go', { query: GO.name }, GO],
    ['go', { data: { [GO.name]: 'v1.4.0' } }, { ...GO, updateType: 'minor' }],
    [
      'go',
      { data: { require: [{ path: GO.name, version: 'v1.5.2' }] } },
      { deprecated: 'v1.5.2 is retracted: Published by mistake.' },
    ],
    ['java-maven', { query: 'com.acme:core' }, { ...MAVEN, registry: 'maven' }],
    [
      'java-maven',
      { data: [{ groupId: 'com.acme', artifactId: 'core', version: '1.9', scope: 'test' }] },
      { ...MAVEN, currentVersion: '1.9' },
    ],
    [
      'java-gradle',
      { data: [{ configuration: 'api', group: 'com.acme', name: 'core', version: '1.9.+' }] },
      { ...MAVEN, latestInRange: '1.9.1', registry: 'gradle' },
    ],
    ['java-gradle', { query: 'com.acme.tool' }, { latestVersion: '3.0.0' }],
    [
      'swift',
      { query: 'ignored', data: [{ url: KIT, version: '1.2.0', requirement: 'upToNextMajor' }] },
      { ...SWIFT, latestInRange: '1.3.0' },
    ],
    [
      'swift',
      { data: [{ url: KIT }], constraints: { kit: { majorVersion: 1 } } },
      { ...SWIFT, latestVersion: '1.3.0' },
    ],
    [
      'github-actions',
      { query: 'acme/setup' },
      { owner: 'acme', repo: 'setup', latestVersion: 'v2.1.0', sha: commit(2) },
    ],
    [
      'github-actions',
      { data: ['acme/setup/sub@v1'] },
      { currentVersion: 'v1', latestVersion: 'v2', updateType: 'major', sha: commit(2) },
    ],
    [
      'github-actions',
      { data: [{ owner: 'acme', repo: 'setup', currentVersion: commit(1) }] },
      { currentVersion: 'v1.0.0', latestVersion: 'v2.1.0' },
    ],
    ['github-actions', { query: 'acme/fixed@v1' }, { latestVersion: 'v2.0.0' }],
    ['rust', { data: { serde: '1.0' } }, { latestVersion: '1.2.0', latestInRange: '1.2.0', registry: 'crates.io' }],
    ['rust', { data: { serde: { git: 'https://git.test/serde' } } }, { skipped: true }],
    ['rust', { query: 'log' }, { latestVersion: '0.4.0' }],
    ['nuget', { query: 'ACME.Log@1.0.0' }, { latestVersion: '1.0.0.1', updateType: 'patch' }],
    ['rubygems', { query: 'rack ~> 2.2' }, { latestVersion: '3.0.1', latestInRange: '2.2.0' }],
    ['helm', { query: `${CHARTS}/redis` }, { name: 'redis', latestVersion: '1.10.0' }],
    ['helm', { query: 'redis@1.9.x', registry: CHARTS }, { latestInRange: '1.9.0' }],
    ['helm', { data: [{ name: 'redis', version: '1.9.0', repository: CHARTS }] }, { updateType: 'minor' }],
    ['helm', { query: 'redis' }, { skipReason: expect.stringContaining('name its registry') }],
  ])('answers %s form %#', async (ecosystem, input, expected) => {
    expect(await search(ecosystem, input)).toMatchObject([expected]);
  });

  test.each([
    ['python', 'acme-lib', { description: 'A library.', license: 'MIT', repository: 'https://git.test/lib' }],
    ['go', GO.name, {}],
    ['java-maven', MAVEN.name, { description: 'The core.', license: 'MIT' }],
    ['rust', 'serde', { description: 'Serialises.', license: 'MIT' }],
    ['nuget', 'Acme.Log', { description: 'Logs.' }],
    ['rubygems', 'rack', { description: 'Serves.', license: 'MIT' }],
    ['helm', `${CHARTS}/redis`, { description: 'Caches.' }],
  ])('gives the details of a %s package', async (ecosystem, query, expected) => {
    const [{ details }] = await search(ecosystem, { query, includeDetails: true });

    expect(details).toEqual({ ...expected, publishedAt: expect.stringContaining('2026-01-02') });
  });

  test.each([
    ['npm', 'absent'],
    ['python', 'absent'],
    ['go', 'example.test/absent'],
    ['java-maven', 'com.acme:absent'],
    ['swift', 'acme/absent'],
    ['github-actions', 'acme/absent'],
    ['rust', 'absent'],
    ['nuget', 'absent'],
    ['rubygems', 'absent'],
    ['helm', `${CHARTS}/constructor`],
  ])('says that a %s name is not found', async (ecosystem, query) => {
    expect(await search(ecosystem, { query })).toMatchObject([
      { skipped: true, skipReason: expect.stringMatching(/^not found on/) },
    ]);
  });

  test.each([
    [{ query: 'python' }, ['3.13.1', '3.13', '3.12.4', '3.12']],
    [{ query: 'python:3.11-slim', limit: 2 }, ['3.13-slim', '3.12-slim']],
    [{ query: 'python', registry: 'dockerhub', filterTags: ['^3\\.12.*slim$', 'latest'] }, ['3.12-slim', 'latest']],
  ])('lists image tags from every page for %j', async (input, expected) => {
    const tags = await search('docker', input);

    expect(tags.map(({ tag }) => tag)).toEqual(expected);
    expect(tags[0]).toEqual({
      name: 'python',
      tag: expected[0],
      registry: 'dockerhub',
      digest: `sha256:${expected[0]}`,
    });
  });

  test('describes one tag, and tells a missing tag from a missing image', async () => {
    expect(await search('docker', { query: 'python:latest', action: 'info' })).toMatchObject([
      { digest: 'sha256:latest', size: 123 },
    ]);
    expect(
      await client.failure('search_packages', { ecosystem: 'docker', query: 'python:9', action: 'info' }),
    ).toContain('the tag 9 was not found');
    expect(await client.failure('search_packages', { ecosystem: 'docker', query: 'absent' })).toContain(
      'absent: not found on',
    );
  });

  test("uses neither Maven's search index nor Docker Hub's own API", () => {
    expect(manager.upstream.requests.filter(({ url }) => /solrsearch|\/v2\/repositories/.test(url.pathname))).toEqual(
      [],
    );
  });

  test('check_dependencies lists what needs attention first, and asks no registry about what comes from elsewhere', async () => {
    const dependencies = { calm: '1.0.0', secret: 'file:../secret', web: '^1.0.0', old: '1.0.0' };
    const content = `\uFEFF${JSON.stringify({ dependencies }, null, 2).replaceAll('\n', '\r\n')}`;

    expect(await client.json('check_dependencies', { file_name: 'package.json', content })).toMatchObject([
      { ecosystem: 'npm', name: 'old', deprecated: '1.0.0 is deprecated: Gone.' },
      { name: 'web', currentVersion: '1.0.0', latestVersion: '2.0.0', latestInRange: '1.1.0', updateType: 'major' },
      { name: 'secret', skipReason: 'comes from a local path, not from a registry' },
      { name: 'calm', latestVersion: '1.0.0' },
    ]);
    expect(manager.upstream.requests.filter(({ url }) => url.pathname.includes('secret'))).toEqual([]);
  });

  test("check_dependencies pins a workflow's actions and images", async () => {
    const content = 'jobs:\n  test:\n    container: python:3.12-slim\n    steps:\n      - uses: acme/setup@v1.0.0\n';

    expect(await client.json('check_dependencies', { file_name: 'ci.yml', content })).toMatchObject([
      { ecosystem: 'github-actions', name: 'acme/setup', latestVersion: 'v2.1.0', sha: commit(2) },
      {
        ecosystem: 'docker',
        name: 'python',
        currentVersion: '3.12-slim',
        latestVersion: '3.13-slim',
        digest: 'sha256:3.13-slim',
      },
    ]);
  });

  test('check_dependencies opens a path only for the user of this machine', async () => {
    const path = join(platform.home, 'requirements.txt');
    writeFileSync(path, 'plain');

    expect((await client.call('check_dependencies', { path })).text).toContain(
      shape === 'stdio' ? '"latestVersion":"1.0"' : 'DOCUMENT_ROOTS',
    );
  });

  test.each([
    [{ file_name: 'Cargo.toml', content: '[dependencies' }, 'Cargo.toml cannot be read'],
    [
      { file_name: 'requirements.txt', content: Array.from({ length: 2001 }, (_, index) => `p${index}`).join('\n') },
      'at most 2000',
    ],
    [{ content: '{}' }, 'Give file_name and content, or path.'],
  ])('check_dependencies explains bad input %#', async (input, message) => {
    expect(await client.failure('check_dependencies', input)).toContain(message);
  });
});
