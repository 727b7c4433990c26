import { readFileSync } from 'node:fs';
import { startPlatform } from '@devtools/testing';
import { afterAll, expect, test } from 'vitest';
import { expectAccessible, launchBrowser, openTab } from '../support/browser.ts';
import { keyEntry } from '../support/gateway.ts';
import { SAMPLE_GRAPH } from '../support/sample-graph.ts';

const RETRIES = 'Retries a failed charge 3 times, with backoff';
const config = {
  auth: {
    api_keys: [
      keyEntry('review-bot', { groups: ['shop'] }),
      keyEntry('developer', { groups: ['shop'] }),
      keyEntry('reader', { groups: ['shop', 'readers'] }),
    ],
  },
  policy: [{ groups: ['readers'], deny: ['memory:delete_*', 'memory:add_*'] }],
};
const platform = await startPlatform({ shape: 'services', domains: ['memory'], config });
const agent = await platform.connect({ token: 'review-bot-key' });
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), platform.stop()]));

async function fill(namespace: string, body = SAMPLE_GRAPH) {
  const headers = { authorization: 'Bearer review-bot-key' };
  expect((await fetch(`${platform.url}/memory/${namespace}`, { method: 'PUT', headers, body })).status).toBe(200);
}

async function open(parameters: Record<string, string>, user = 'developer') {
  const page = await openTab(browser, `${platform.url}/#memory?${String(new URLSearchParams(parameters))}`);
  await page.getByLabel('API key').fill(`${user}-key`);
  await page.keyboard.press('Enter');
  return page;
}

async function factsOf(namespace: string, name: string) {
  const { entities } = await agent.json('memory', { operation: 'open_nodes', namespace, data: { names: [name] } });
  return entities?.[0].observations;
}

test('a person picks a namespace, searches, walks the picture, and sees who wrote each fact', async () => {
  await fill('@shop/architecture');
  const page = await open({ namespace: 'default' });
  await page.getByText('Nothing remembered yet').waitFor();
  await expectAccessible(page, 'memory-empty');

  await page.getByRole('button', { name: /Namespace/ }).click();
  await page.getByRole('option', { name: '@shop/architecture' }).click();
  await page.getByText('13 entities · 15 facts · 14 relations').waitFor();
  const picture = page.getByRole('region', { name: 'Graph' });
  await picture.getByRole('link', { name: 'checkout' }).press('Enter');
  const fact = page.getByRole('list', { name: 'Facts' }).getByRole('listitem').filter({ hasText: RETRIES });
  await fact.getByText('review-bot').waitFor();
  expect(Date.now() - Date.parse((await fact.locator('time').getAttribute('datetime'))!)).toBeLessThan(600_000);
  await picture.getByText('posts to').waitFor();
  await expectAccessible(page, 'memory');

  const list = page.getByRole('region', { name: 'Entities' });
  await page.getByRole('searchbox').fill('reciepts');
  await list.getByText('Searched for receipts').waitFor();
  expect(await list.locator('strong').allInnerTexts()).toEqual(['notifications']);
  await page.getByRole('searchbox').fill('zzzzqqq');
  await list.getByText('Nothing matches').waitFor();
});

test('a fact is corrected by keyboard and that is undone; an entity is deleted and restored; the export is whole', async () => {
  const namespace = '@shop/edits';
  await fill(namespace);
  const before = await factsOf(namespace, 'checkout');
  const page = await open({ namespace, entity: 'checkout' });
  const notice = page.getByRole('status', { name: 'Last change' });

  await page.getByRole('button', { name: `Correct: ${RETRIES}` }).press('Enter');
  await page.getByRole('textbox', { name: 'Corrected fact' }).fill('Retries 5 times');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await notice.getByText('Corrected the fact.').waitFor();
  expect(await factsOf(namespace, 'checkout')).toEqual([...before.slice(1), 'Retries 5 times']);
  await page
    .getByRole('list', { name: 'Facts' })
    .getByRole('listitem')
    .filter({ hasText: 'Retries 5 times' })
    .getByText('developer')
    .waitFor();
  await expectAccessible(page, 'memory-corrected');
  await page.keyboard.press('Enter');
  await notice.getByText('Undid the correction.').waitFor();
  expect((await factsOf(namespace, 'checkout')).toSorted()).toEqual(before.toSorted());

  await page.getByRole('button', { name: 'Delete checkout' }).click();
  await page.getByText('12 entities · 12 facts · 8 relations').waitFor();
  await page.getByRole('tab', { name: 'History' }).click();
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Deleted checkout' })
    .getByRole('button', { name: 'Restore' })
    .click();
  await page.getByText('13 entities · 15 facts · 14 relations').waitFor();

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const lines = readFileSync(await (await downloading).path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line).written.by)).toEqual(Array(27).fill('review-bot'));
});

test('a correction that the service refuses leaves the old fact', async () => {
  await fill('@shop/refused');
  const page = await open({ namespace: '@shop/refused', entity: 'checkout' });
  await page.getByRole('button', { name: `Correct: ${RETRIES}` }).click();
  await page.getByRole('textbox', { name: 'Corrected fact' }).fill('long '.repeat(10_000));
  await page.getByRole('button', { name: 'Save' }).click();
  await page.locator('.notice.bad').waitFor();
  expect(await factsOf('@shop/refused', 'checkout')).toContain(RETRIES);
});

test('what an agent wrote stays text, and a reader is offered no edits', async () => {
  const name = '<b>a&b</b> #1?';
  const text = '<img src="logo.png"><script>document.title = "ran"</script> ![x](logo.png)';
  await fill('@shop/markup', JSON.stringify({ type: 'entity', name, entityType: '<i>type</i>', observations: [text] }));
  const page = await open({ namespace: '@shop/markup' }, 'reader');
  await page.getByRole('region', { name: 'Graph' }).getByRole('link', { name }).press('Enter');
  await page.getByRole('list', { name: 'Facts' }).getByText(text).waitFor();
  expect(await page.getByRole('main').locator('img, script, b, i').count()).toBe(0);
  expect(await page.getByRole('button', { name: /^(Delete|Correct|Add)/ }).count()).toBe(0);
});

test(
  'on 100,000 entities with one hub, the page loads and draws only a bounded part',
  { timeout: 180_000 },
  async () => {
    const entities = Array.from({ length: 100_000 }, (_, index) => ({
      type: 'entity',
      name: `host${index}`,
      entityType: 'host',
      observations: [],
    }));
    const relations = entities
      .slice(1, 5000)
      .map(({ name }) => ({ type: 'relation', from: name, to: 'host0', relationType: 'reports to' }));
    await fill('@shop/fleet', [...entities, ...relations].map((line) => JSON.stringify(line)).join('\n'));
    const page = await open({ namespace: '@shop/fleet' });
    const list = page.getByRole('region', { name: 'Entities' });
    await page.getByText('100,000 entities').waitFor();
    await list.getByRole('button', { name: 'More entities' }).click();
    await list.getByText('host79').waitFor();
    expect(await list.getByRole('link').count()).toBe(80);

    await page.getByRole('searchbox').fill('host99999');
    await list.getByText('host99999').waitFor();
    await page.getByRole('searchbox').fill('');
    await list.getByText('host0', { exact: true }).click();
    await page.getByText('More of this entity').waitFor();
    await page.getByText('here did not fit').waitFor();
    expect(await page.locator('.dot').count()).toBeLessThanOrEqual(40);
    expect(await page.locator('*').count()).toBeLessThan(2000);
    await page.getByText('More of this entity').click();
    await page.getByRole('list', { name: 'Relations' }).getByRole('listitem').nth(99).waitFor();
  },
);
