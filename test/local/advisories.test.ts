import { type Platform, type RecordedRequest, startPlatform, startUpstream, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { serve } from '../support/registry-documents.ts';
import { startRepositoryManager } from '../support/repository-manager.ts';

function record(id: string, ecosystem: string, name: string, events: object[], fields: object = {}) {
  return {
    id,
    summary: `Flaw ${id}`,
    affected: [{ package: { ecosystem, name }, ranges: [{ type: 'ECOSYSTEM', events }] }],
    ...fields,
  };
}

const TWO_BRANCHES = [{ introduced: '0' }, { fixed: '0.9.5' }, { introduced: '1.0.0' }, { fixed: '1.0.7' }];
const RECORDS = [
  record('OTHER-1', 'npm', 'web', TWO_BRANCHES, { aliases: ['GHSA-1'] }),
  record('GHSA-2', 'npm', 'web', [{ introduced: '0' }], { database_specific: { severity: 'LOW' } }),
  record('GHSA-1', 'npm', 'web', TWO_BRANCHES, { aliases: ['CVE-2026-1'], database_specific: { severity: 'HIGH' } }),
  record('GO-1', 'Go', 'example.test/Acme/lib', [{ introduced: '0' }, { fixed: '1.5.1' }]),
  record('GHSA-3', 'GitHub Actions', 'acme/setup', [{ introduced: '0' }, { fixed: '2.1.0' }]),
  ...[1, 2, 3, 4, 5, 6, 7].map((number) =>
    record(`PYSEC-${number}`, 'PyPI', 'acme-lib', [{ introduced: '0' }, { fixed: '1.10' }]),
  ),
];
const AFFECTED = ['npm web 1.0.0', 'Go example.test/Acme/lib 1.4.0', 'GitHub Actions acme/setup ', 'PyPI acme-lib 1.0'];

/** Two advisories a page. */
function resultFor({ package: { ecosystem, name }, version = '', page_token = 0 }) {
  if (!AFFECTED.includes(`${ecosystem} ${name} ${version}`)) return {};
  const all = RECORDS.filter(({ affected }) => affected[0].package.name === name);
  const next = Number(page_token) + 2;
  return {
    vulns: all.slice(next - 2, next).map(({ id }) => ({ id })),
    next_page_token: next < all.length ? String(next) : undefined,
  };
}

function answerAsOsv(request: RecordedRequest) {
  if (request.method === 'POST') return { json: { results: JSON.parse(String(request.body)).queries.map(resultFor) } };
  return serve(Object.fromEntries(RECORDS.map((entry) => [entry.id, entry])), request, '/v1/vulns/');
}

const manager = await startRepositoryManager();
const osv = await startUpstream();
let platform: Platform;
let client: TestClient;

beforeAll(async () => {
  platform = await startPlatform({ shape: 'stdio', env: { ...manager.env, OSV_URL: osv.url }, config: manager.config });
  client = await platform.connect();
});
beforeEach(() => {
  osv.handle = answerAsOsv;
});
afterAll(() => Promise.all([platform.stop(), osv.stop(), manager.upstream.stop()]));

async function search(ecosystem: string, query: string, input: object = {}) {
  return (await client.json('search_packages', { ecosystem, query, ...input }))[0];
}

test('puts a vulnerable dependency first, with each flaw once, the gravest first, and the fix on its branch', async () => {
  const content = JSON.stringify({ dependencies: { old: '1.0.0', web: '^1.0.0' } });
  const [web, old] = await client.json('check_dependencies', { file_name: 'package.json', content });

  expect(web.advisories).toEqual([
    {
      id: 'GHSA-1',
      cve: 'CVE-2026-1',
      severity: 'high',
      summary: 'Flaw GHSA-1',
      version: '1.0.0',
      assumed: true,
      fixedIn: '1.0.7',
    },
    { id: 'GHSA-2', severity: 'low', summary: 'Flaw GHSA-2', version: '1.0.0', assumed: true },
  ]);
  expect(old).not.toHaveProperty('advisories');
});

test('judges a pinned version as it is', async () => {
  expect((await search('go', 'example.test/Acme/lib@v1.4.0')).advisories).toEqual([
    { id: 'GO-1', summary: 'Flaw GO-1', version: 'v1.4.0', fixedIn: 'v1.5.1' },
  ]);
});

test("judges an action's moving tag by the release that it stands for", async () => {
  expect((await search('github-actions', 'acme/setup@v1')).advisories).toMatchObject([
    { version: 'v1.0.0', fixedIn: 'v2.1.0' },
  ]);
  expect(await search('github-actions', 'acme/setup@v2')).not.toHaveProperty('advisories');
  expect(await search('github-actions', 'acme/setup@main')).toMatchObject({ advisoriesNotChecked: 'version unknown' });
});

test('shows five advisories and says how to get the rest', async () => {
  const { advisories, note } = await search('python', 'Acme_Lib==1.0');

  expect([advisories.length, note]).toEqual([5, expect.stringContaining('2 more advisories')]);
  expect((await search('python', 'Acme_Lib==1.0', { includeDetails: true })).advisories).toHaveLength(7);
});

test.each([
  ['down', { status: 500 }],
  ['answering something else', { json: { results: [] } }],
])('gives the versions, and says that advisories were not checked, when OSV is %s', async (_, reply) => {
  osv.handle = () => reply;

  expect(await search('npm', 'web@1.1.0')).toMatchObject({
    latestVersion: '2.0.0',
    advisoriesNotChecked: 'OSV is unavailable',
  });
});
