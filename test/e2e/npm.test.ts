import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Platform,
  startPlatform,
  startVerdaccio,
  temporaryFolder,
  type TestClient,
  type Verdaccio,
} from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';

let verdaccio: Verdaccio;
beforeAll(async () => {
  verdaccio = await startVerdaccio();
  await Promise.all([
    verdaccio.publish('web', ['6.9.0', '6.29.2', '7.1.0'], {
      manifest: { description: 'Serves pages.', license: 'MIT' },
    }),
    verdaccio.publish('@acme/ui', ['1.0.0', '1.2.0']),
    verdaccio.publish('@private/keys', ['0.1.0', '0.2.0']),
    verdaccio.publish('old', ['1.0.0'], { manifest: { deprecated: 'Use web.' } }),
  ]);
  await verdaccio.publish('web', ['8.0.0-rc.1'], { tag: 'next' });
});
afterAll(() => verdaccio.stop());

describe.each(inject('shapes'))('search_packages for npm (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    const npmrc = join(temporaryFolder(), 'npmrc');
    // By another name, so that the login belongs to the scope's registry alone.
    const privateUrl = verdaccio.url.replace('127.0.0.1', 'localhost');
    writeFileSync(npmrc, `@private:registry=${privateUrl}\n${privateUrl.replace('http:', '')}:_authToken=\${TOKEN}\n`);
    const env = { NPM_CONFIG_REGISTRY: verdaccio.url, NPM_CONFIG_USERCONFIG: npmrc, TOKEN: verdaccio.token };
    platform = await startPlatform({ shape, domains: ['registry'], env });
    client = await platform.connect();
  });
  afterAll(() => platform.stop());

  function search(input: object) {
    return client.json('search_packages', { ecosystem: 'npm', ...input });
  }

  test.each(['1.x', '2.x'] as const)(
    "gives the %s client the latest versions of a package.json's dependencies",
    async (kind) => {
      const data = { web: '^6.9.0', '@acme/ui': '1.0.0', old: '1.0.0', shared: 'workspace:*', absent: '^1.0.0' };

      expect(await (await platform.connect({ kind })).json('search_packages', { ecosystem: 'npm', data })).toEqual([
        { name: '@acme/ui', currentVersion: '1.0.0', latestVersion: '1.2.0', updateType: 'minor', registry: 'npm' },
        {
          name: 'absent',
          currentVersion: '^1.0.0',
          latestVersion: 'unknown',
          registry: 'npm',
          skipped: true,
          skipReason: `not found on ${new URL(verdaccio.url).host}`,
        },
        {
          name: 'old',
          currentVersion: '1.0.0',
          latestVersion: '1.0.0',
          registry: 'npm',
          deprecated: '1.0.0 is deprecated: Use web.',
        },
        {
          name: 'shared',
          latestVersion: 'unknown',
          registry: 'npm',
          skipped: true,
          skipReason: expect.stringContaining('workspace:'),
        },
        {
          name: 'web',
          currentVersion: '6.9.0',
          latestVersion: '7.1.0',
          latestInRange: '6.29.2',
          updateType: 'major',
          registry: 'npm',
        },
      ]);
    },
  );

  test.each([
    [{ query: 'web' }, '7.1.0'],
    [{ query: 'web@next' }, '8.0.0-rc.1'],
    [{ query: 'ignored', data: { web: '6' } }, '7.1.0'],
    [{ data: ['web@^6'] }, '7.1.0'],
    [{ data: '{"name": "app", "devDependencies": {"web": "*"}}' }, '7.1.0'],
    [{ data: { alias: 'npm:web@^6' } }, '7.1.0'],
    [{ query: 'web', constraints: { web: { majorVersion: '6' } } }, '6.29.2'],
    [{ query: 'web', constraints: { web: { excludePackage: true } } }, 'unknown'],
  ])('answers %j', async (input, latestVersion) => {
    expect(await search(input)).toMatchObject([{ name: 'web', latestVersion }]);
  });

  test('gives details on request', async () => {
    const [{ details }] = await search({ query: 'web', includeDetails: true });

    expect(details).toEqual({
      description: 'Serves pages.',
      license: 'MIT',
      publishedAt: expect.stringMatching(/^20\d\d-/),
    });
  });

  test("logs in to a scope's registry from the user's .npmrc", async () => {
    expect(await search({ query: '@private/keys' })).toMatchObject([{ latestVersion: '0.2.0' }]);
  });

  test('asks for a package when given none', async () => {
    expect(await client.failure('search_packages', { ecosystem: 'npm' })).toBe(
      'Name a package in query, or several in data.',
    );
  });
});
