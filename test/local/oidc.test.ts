import { type Platform, startPlatform, TestClient } from '@devtools/testing';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { UnsecuredJWT } from 'jose';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { gatewayForTest, keyEntry, send, WITH_PROBE } from '../support/gateway.ts';
import { REDIRECT_URI, signIn, startIdentityProvider } from '../support/identity-provider.ts';
import { connectLasting } from '../support/lasting-clients.ts';

const config = { auth: { group_aliases: { 'g-123': 'engineering' }, api_keys: [keyEntry('ci')] } };

/** What an MCP client remembers between the steps of signing in. */
function oauthMemory(client?: object) {
  const kept: Record<string, unknown> = { client };
  const memory = {
    redirectUrl: REDIRECT_URI,
    clientMetadata: { redirect_uris: [REDIRECT_URI], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: (value) => (kept.client = value),
    tokens: () => kept.tokens,
    saveTokens: (value) => (kept.tokens = value),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (value) => (kept.verifier = value),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (value) => (kept.discovery = value),
    redirectToAuthorization: (url) => (kept.url = url),
  };
  return { kept, memory };
}

test.each([true, false])(
  "the SDK's client signs in from the URL alone (dynamic registration: %s)",
  async (dynamicRegistration) => {
    const provider = await startIdentityProvider({ dynamicRegistration });
    onTestFinished(() => provider.stop());
    const platform = await gatewayForTest({ config, env: { OAUTH_ISSUER: provider.issuer, OAUTH_SCOPES: 'mcp' } });
    const { kept, memory } = oauthMemory(dynamicRegistration ? undefined : { client_id: 'registered' });
    function transport() {
      return new StreamableHTTPClientTransport(new URL(`${platform.url}/mcp`), { authProvider: memory });
    }

    const first = transport();
    await expect(new Client({ name: 'tests', version: '0' }).connect(first)).rejects.toThrow(UnauthorizedError);
    await first.finishAuth(await signIn(kept.url, 'user-7'));
    const sdk = new Client({ name: 'tests', version: '0' });
    await sdk.connect(transport());

    expect(await new TestClient(sdk).json('whoami')).toMatchObject({
      id: `oidc:${provider.issuer}#user-7`,
      groups: ['g-123', 'engineering'],
    });
    expect(platform.stderr).not.toContain(kept.tokens.access_token);
    await sdk.close();
  },
);

describe('a resource server', () => {
  let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
  let platform: Platform;
  beforeAll(async () => {
    provider = await startIdentityProvider();
    const env = {
      OAUTH_ISSUER: provider.issuer,
      OAUTH_AUDIENCE: 'api://one, api://two',
      OAUTH_SCOPES: 'openid mcp offline_access',
      OAUTH_SUBJECT_CLAIM: 'oid',
      OAUTH_GROUPS_CLAIM: 'realm.groups',
      OAUTH_REQUIRED_GROUP: 'engineering',
    };
    platform = await startPlatform({ shape: 'http', config, env, args: WITH_PROBE });
  });
  afterAll(async () => {
    await platform.stop();
    provider.stop();
  });

  function token(claims = {}) {
    return provider.mint({ aud: 'api://two', oid: 'object-1', realm: { groups: ['g-123'] }, ...claims });
  }
  async function doc(bearer: string | Promise<string>) {
    return send(`${platform.url}/doc`, { token: await bearer });
  }

  test('says where to sign in', async () => {
    const metadata = `${platform.url}/.well-known/oauth-protected-resource`;
    expect((await send(`${platform.url}/sse`)).headers['www-authenticate']).toBe(
      `Bearer realm="mcp-devtools", resource_metadata="${metadata}/sse", scope="openid mcp"`,
    );
    for (const url of [metadata, `${metadata}/mcp`]) {
      expect((await send(url)).json).toMatchObject({
        resource: `${platform.url}/mcp`,
        authorization_servers: [provider.issuer],
        scopes_supported: ['openid', 'mcp'],
      });
    }
  });

  test('takes each audience, the chosen claims, and keys beside tokens', async () => {
    for (const aud of ['api://one', ['other', 'api://two'], `${platform.url}/mcp`]) {
      expect((await doc(token({ aud, email: 'user@acme.test' }))).json.caller).toMatchObject({
        id: `oidc:${provider.issuer}#object-1`,
        name: 'user@acme.test',
      });
    }
    expect((await doc('ci-key')).json.caller.id).toBe('key:ci');
  });

  test.each([
    ['another audience', { aud: 'api://three' }, 401],
    ['another issuer', { iss: 'https://other.test' }, 401],
    ['expired', { exp: Math.floor(Date.now() / 1000) - 1 }, 401],
    ['exp claim is missing', { exp: undefined }, 401],
    ['no "oid" claim', { oid: undefined }, 401],
    ['members of the group engineering', { realm: { groups: [] } }, 403],
    ['too many', { realm: undefined, hasgroups: true }, 403],
    ['too many', { realm: undefined, _claim_names: { groups: 'src1' } }, 403],
  ])('refuses a token: %s', async (reason, claims, status) => {
    expect(await doc(token(claims))).toMatchObject({
      status,
      json: { error_description: expect.stringContaining(reason) },
    });
  });

  test('refuses unsigned and altered tokens', async () => {
    const [header, claims, signature] = (await token()).split('.');
    const unsigned = new UnsecuredJWT(JSON.parse(Buffer.from(claims!, 'base64url').toString())).encode();
    const altered = [header, (await token({ oid: 'object-2' })).split('.')[1], signature].join('.');
    for (const forged of [unsigned, altered]) expect((await doc(forged)).status).toBe(401);
  });

  test('challenges for a missing scope', async () => {
    const { status, headers } = await doc(token({ scope: 'other' }));
    expect([status, headers['www-authenticate']]).toEqual([
      403,
      expect.stringMatching(/error="insufficient_scope".*scope="openid mcp"/),
    ]);
  });

  test.each(['sse', 'ws'] as const)('ends a stream on %s with its token', async (kind) => {
    const { client, ended } = await connectLasting(
      kind,
      platform.url,
      await token({ exp: Math.floor(Date.now() / 1000) + 4 }),
    );
    expect(await client.json('whoami')).toMatchObject({ name: 'object-1' });
    expect(await ended).toBe(true);
  });

  test('follows a key rotation, and outlasts an outage of the provider', async () => {
    await provider.rotateKey();
    await vi.waitFor(async () => expect((await doc(token())).status).toBe(200), 10_000);
    provider.stop();
    expect((await doc(token({ oid: 'object-3' }))).status).toBe(200);
  });
});
