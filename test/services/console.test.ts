import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPlatform, startUpstream } from '@devtools/testing';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { chooseFile, dropFile, expectAccessible, launchBrowser, openTab } from '../support/browser.ts';
import { logsOf, WITH_PROBE } from '../support/gateway.ts';
import { PACKAGE_DOCUMENT } from '../support/npm-upstream.ts';

// Status creates the embedded databases, which is slow on a busy machine.
vi.setConfig({ testTimeout: 120_000 });

const ADVISORY = {
  id: 'GHSA-1',
  summary: 'Prototype pollution',
  database_specific: { severity: 'HIGH' },
  affected: [
    {
      package: { ecosystem: 'npm', name: 'risky' },
      ranges: [{ type: 'SEMVER', events: [{ introduced: '0' }, { fixed: '2.0.0' }] }],
    },
  ],
};

const npm = await startUpstream(() => ({ json: PACKAGE_DOCUMENT }));
const osv = await startUpstream(({ body }) => {
  if (!body.includes('queries')) return { json: ADVISORY };
  const results = JSON.parse(String(body)).queries.map(({ package: { name }, version }) =>
    name === 'risky' && version === '1.0.0' ? { vulns: [{ id: ADVISORY.id }] } : {},
  );
  return { json: { results } };
});
const site = await startUpstream();
const env = { NPM_CONFIG_REGISTRY: npm.url, OSV_URL: osv.url, EGRESS_ALLOW_PRIVATE: '127.0.0.1' };
const platform = await startPlatform({ shape: 'http', env, args: WITH_PROBE });
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), platform.stop(), npm.stop(), osv.stop(), site.stop()]));

function open(route: string, options = {}) {
  return openTab(browser, `${platform.url}/#${route}`, options);
}

test('the page is served under a strict policy, and asks nothing of any other origin', async () => {
  const response = await fetch(platform.url);
  const policy = response.headers.get('content-security-policy');
  expect(policy).toMatch(
    /^default-src 'none'; script-src 'self' 'sha256-[^ ]+'; style-src 'self'; img-src 'self' data:; connect-src 'self';/,
  );
  expect((await fetch(`${platform.url}/assets/missing.js`)).status).toBe(404);

  const page = await open('connect');
  await page.getByRole('tab', { name: 'Cursor' }).waitFor();
  const origins = await page.evaluate(
    `performance.getEntriesByType('resource').map(({ name }) => new URL(name).origin)`,
  );
  expect(new Set(origins)).toEqual(new Set([platform.url]));
});

test('Connect gives a set-up for the chosen toolsets, which lists what it promised, all by keyboard', async () => {
  const page = await open('connect', { permissions: ['clipboard-read', 'clipboard-write'] });
  await page
    .getByText(`claude mcp add --scope user --transport http devtools ${platform.url}/mcp`, { exact: true })
    .waitFor();
  await expectAccessible(page, 'connect');

  await page.getByRole('checkbox', { name: /^files/ }).press('Space');
  await page.getByRole('tab', { name: 'Claude Code' }).press('ArrowRight');
  await page.getByText('~/.cursor/mcp.json').waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByText('Copied').waitFor();

  const { url } = JSON.parse(await page.evaluate('navigator.clipboard.readText()')).mcpServers.devtools;
  expect(url).toMatch(new RegExp(`^${platform.url}/mcp\\?toolsets=core,.*files$`));
  const { tools } = await (await platform.connect({ query: new URL(url).search })).sdk.listTools();
  const characters = JSON.stringify(
    tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  ).length;
  const [count, tokens] = (await page.getByRole('status').innerText()).replaceAll(',', '').match(/\d+/g)!.map(Number);
  expect(count).toBe(tools.length);
  expect(Math.abs(tokens! - characters / 4)).toBeLessThanOrEqual(5);
});

describe('Tools', () => {
  test("a form made from the schema checks its input, and shows the result with its time, or the tool's error", async () => {
    const page = await open('tools?name=search_packages');
    await page.getByRole('button', { name: /ecosystem/ }).click();
    await page.getByRole('option', { name: 'npm' }).click();
    await page.getByRole('textbox', { name: /^query/ }).fill('left-pad');
    await page.keyboard.press('Enter');
    await page.getByRole('row', { name: /left-pad 2\.0\.0/ }).waitFor();
    expect(await page.getByRole('region', { name: 'Result' }).getByRole('status').innerText()).toMatch(
      /^[\d.]+ m?s · \d+ characters$/,
    );
    await expectAccessible(page, 'tool-form');

    await page.getByRole('link', { name: 'wait', exact: true }).click();
    await page.getByRole('textbox', { name: /^ms/ }).fill('soon');
    await page.keyboard.press('Enter');
    await page.getByText('Enter a number').waitFor();

    await page.getByRole('link', { name: 'check_dependencies' }).click();
    await page.getByRole('heading', { name: 'Check a manifest' }).waitFor();
    await page.getByRole('button', { name: 'Run' }).click();
    expect(await page.getByRole('alert').innerText()).toContain('Give file_name and content');
  });

  test('progress shows, and Cancel reaches the tool', async () => {
    const page = await open('tools?name=wait');
    await page.getByRole('textbox', { name: /^ms/ }).fill('50000');
    await page.getByRole('textbox', { name: /^label/ }).fill('Halfway');
    await page.getByRole('button', { name: 'Run' }).click();
    expect(await page.getByRole('progressbar', { name: 'Halfway' }).getAttribute('aria-valuetext')).toBe('50%');
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect.poll(() => logsOf(platform, 'Aborted'), { timeout: 20_000 }).toMatchObject([{ label: 'Halfway' }]);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('a manifest becomes a table of what is behind or vulnerable, also when saved as UTF-16', async () => {
    const manifest = JSON.stringify({ dependencies: { fresh: '2.0.0', old: '1.0.0', risky: '1.0.0' } });
    const page = await open('tools');
    await chooseFile(page, 'Choose a manifest', 'package.json', Buffer.from(`\uFEFF${manifest}`, 'utf16le'));
    await page.getByText('3 dependencies · 1 vulnerable · 2 behind').waitFor();
    expect(
      (await page.getByRole('row').allInnerTexts()).slice(1).map((row) => row.replaceAll(/\s+/g, ' ').trim()),
    ).toEqual([
      'risky npm 1.0.0 2.0.0 Vulnerable Behind: major GHSA-1 (high) Prototype pollution · fixed in 2.0.0',
      'old npm 1.0.0 2.0.0 Behind: major',
      'fresh npm 2.0.0 2.0.0 No update',
    ]);
    await expectAccessible(page, 'manifest');
  });

  test('a dropped document becomes Markdown, a page at a time', async () => {
    const path = join(platform.home, 'stock list.csv');
    writeFileSync(path, ['item,count', ...Array.from({ length: 1200 }, (_, row) => `item-${row},${row}`)].join('\n'));
    const page = await open('tools');
    await dropFile(page, 'Drop a document', path);
    await page.locator('td', { hasText: /^item-0$/ }).waitFor();
    await page.getByText('Next page').click();
    await page.getByText('item-1199').waitFor();
    expect(await page.getByText('Next page').count()).toBe(0);
  });

  test("a document's and a page's markup stays text, and their images are not loaded", async () => {
    const markdown = [
      '# Release notes',
      'The **importer** now keeps `ids`. See [the guide](https://docs.example/guide) or [this](javascript:document.title=1).',
      `![Chart](${site.url}/chart.png)`,
      `<img src="${site.url}/tag.png"><script>document.title = 'ran'</script>`,
      '| Version | Date |\n|---|---|\n| 2.0 | May |',
    ].join('\n\n');
    site.handle = () => ({ body: markdown, headers: { 'content-type': 'text/markdown' } });
    const page = await open('tools');
    const result = page.getByRole('region', { name: 'Result' });

    async function expectOnlyText() {
      await result.getByRole('heading', { name: 'Release notes' }).waitFor();
      expect(await result.innerText()).toContain("<script>document.title = 'ran'</script>");
      expect(await result.innerText()).toContain('Image: Chart');
      expect(await result.locator('img, script').count()).toBe(0);
      expect(await result.locator('.prose a').evaluateAll((links) => links.map(String))).toEqual([
        'https://docs.example/guide',
      ]);
    }

    await chooseFile(page, 'Choose a document', 'notes.md', markdown);
    await expectOnlyText();
    await expectAccessible(page, 'document');

    await page.getByRole('link', { name: 'fetch_url' }).click();
    await page.getByRole('textbox', { name: /^url/ }).fill(`${site.url}/notes.md`);
    await page.keyboard.press('Enter');
    await expectOnlyText();
    expect(site.requests.filter(({ url }) => url.pathname.endsWith('.png'))).toEqual([]);
    expect(await page.title()).toMatch(/^Tools/);
  });
});

test('Status shows what is up, the remedy for what is not, and a gateway that cannot be reached', async () => {
  const page = await openTab(browser, 'about:blank');
  const answering = page.waitForResponse(`${platform.url}/status`, { timeout: 50_000 });
  await page.goto(`${platform.url}/#status`);
  const checks = await (await answering).json();
  const failed = checks.filter(({ ok }) => !ok);
  await page.getByText(`${failed.length} of ${checks.length} checks failed`).waitFor();
  expect(await page.getByRole('main').textContent()).toContain(failed[0].remedy);
  expect(await page.locator('.check', { hasText: 'probe' }).innerText()).toMatch(/^probe\s+Up$/);
  await expectAccessible(page, 'status');

  await page.context().setOffline(true);
  await page.getByRole('button', { name: 'Check again' }).click();
  expect(await page.getByRole('alert').innerText()).toContain('The gateway cannot be reached');
  await page.context().setOffline(false);
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.getByText('checks failed').waitFor();
});
