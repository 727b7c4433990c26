import { startUpstream } from '@devtools/testing';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { chooseFile, expectAccessible, launchBrowser, openTab } from '../support/browser.ts';
import { gatewayForTest, keyEntry } from '../support/gateway.ts';
import { startIdentityProvider } from '../support/identity-provider.ts';

const browser = await launchBrowser();
afterAll(() => browser.close());

/** Serves a gateway beneath /devtools, as an ingress that strips the prefix does. */
async function prefixProxyForTest() {
  const target = { url: '' };
  const proxy = await startUpstream(async ({ method, url, headers, body }) => {
    if (!url.pathname.startsWith('/devtools')) return undefined;
    const passed = Object.entries(headers).filter(([name]) =>
      /^(accept|authorization|content-type|mcp-.*|origin)$/.test(name),
    );
    const path = url.pathname.slice('/devtools'.length) + url.search;
    const response = await fetch(target.url + path, { method, headers: passed, ...(body.length > 0 && { body }) });
    const kept = [...response.headers].filter(([name]) => /^content-(type|security-policy)$/.test(name));
    return { status: response.status, headers: Object.fromEntries(kept), body: await response.text() };
  });
  onTestFinished(() => proxy.stop());
  return { target, baseUrl: `${proxy.url}/devtools` };
}

test('a pasted key gives only its own rights, and stops working when it is removed', async () => {
  const policy = [{ groups: ['contractors'], deny: ['memory', 'fetch_url'] }];
  const platform = await gatewayForTest({
    config: { auth: { api_keys: [keyEntry('contractor', { groups: ['contractors'] })] }, policy },
  });
  const page = await openTab(browser, platform.url);
  await page.getByLabel('API key').fill('wrong');
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').innerText()).toBe('The token is not a known key.');

  await page.getByLabel('API key').fill(' contractor-key ');
  await page.keyboard.press('Enter');
  await page.getByText('Bearer $MCP_DEVTOOLS_KEY').waitFor();
  expect(await page.content()).not.toContain('contractor-key');
  await page.getByRole('link', { name: 'Memory' }).click();
  await page.getByText('Memory is not available').waitFor();
  await page.getByRole('link', { name: 'Tools' }).click();
  await page.getByRole('link', { name: 'whoami' }).click();
  expect(await page.getByRole('link', { name: 'fetch_url' }).count()).toBe(0);

  platform.writeConfig({ auth: { api_keys: [keyEntry('another')] } });
  const headers = { authorization: 'Bearer contractor-key' };
  await expect
    .poll(async () => (await fetch(`${platform.url}/doc`, { headers })).status, { timeout: 20_000 })
    .toBe(401);
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByRole('heading', { name: /^Sign in/ }).waitFor();
  expect(await page.getByRole('alert').innerText()).toBe('The token is not a known key.');
});

test('single sign-on with PKCE works beneath a path prefix, with another endpoint path', async () => {
  const { target, baseUrl } = await prefixProxyForTest();
  const provider = await startIdentityProvider({
    clients: [
      { client_id: 'console', redirect_uris: [`${baseUrl}/`], grant_types: ['authorization_code', 'refresh_token'] },
    ],
  });
  onTestFinished(() => provider.stop());
  const platform = await gatewayForTest({
    env: { OAUTH_ISSUER: provider.issuer, OAUTH_CLIENT_ID: 'console', OAUTH_SCOPES: 'mcp' },
    args: ['--base-url', baseUrl, '--endpoint-path', '/api/agents'],
  });
  target.url = platform.url;

  const page = await openTab(browser, 'about:blank');
  // The provider's own pages ask for a web font.
  await page.route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await page.goto(`${baseUrl}#tools?name=whoami`, { waitUntil: 'commit' });
  // This provider gives a refresh token only when asked in so many words.
  await page.route(/\/auth\?/, (route) =>
    route.continue({ url: `${route.request().url().replace('scope=', 'scope=offline_access+')}&prompt=consent` }),
  );
  const signIn = page.getByRole('button', { name: 'Sign in with your organisation' });
  await signIn.waitFor();
  await expectAccessible(page, 'sign-in');

  await signIn.click();
  await page.getByRole('link', { name: 'Cancel' }).click();
  expect(await page.getByRole('alert').innerText()).toContain('Sign-in did not finish');

  await page.goto(`${baseUrl}/#tools?name=whoami`);
  const authorizing = page.waitForRequest(/code_challenge_method=S256/);
  await signIn.click();
  expect(new URL((await authorizing).url()).searchParams.get('resource')).toBe(`${baseUrl}/api/agents`);
  await page.locator('[name=login]').fill('user-7');
  await page.locator('[name=password]').fill('any');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Continue' }).click();

  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText(`oidc:${provider.issuer}#user-7`).waitFor();
  expect(page.url()).toBe(`${baseUrl}/#tools?name=whoami`);

  await page.clock.setFixedTime(Date.now() + 600_000);
  const renewing = page.waitForResponse((response) =>
    /grant_type=refresh_token.*resource=/.test(response.request().postData() ?? ''),
  );
  await page.getByRole('link', { name: 'Drop a file' }).click();
  await chooseFile(page, 'Choose a document', 'note.md', '# Through the prefix');
  await page.getByRole('heading', { name: 'Through the prefix' }).waitFor();
  expect((await renewing).status()).toBe(200);
  await page.getByRole('link', { name: 'Connect' }).click();
  await page.getByText(`--client-id console --callback-port 18081 devtools ${baseUrl}/api/agents`).waitFor();
  await expectAccessible(page, 'connect-oauth');

  await page.getByRole('button', { name: 'Sign out' }).click();
  await signIn.waitFor();
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
});
