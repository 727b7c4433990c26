import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import Provider from 'oidc-provider';

export const REDIRECT_URI = 'http://127.0.0.1:9/callback';

interface Options {
  dynamicRegistration?: boolean;
  /** Public clients, besides `registered`. */
  clients?: { client_id: string; redirect_uris: string[] }[];
}

async function newKey() {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  return { privateKey, jwk: { ...(await exportJWK(privateKey)), kid: randomUUID(), alg: 'RS256' } };
}

/** A real OIDC provider on loopback. Any name signs in, and everyone is in the group `g-123`. */
export async function startIdentityProvider({ dynamicRegistration = false, clients = [] }: Options = {}) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  let key;

  async function rotateKey() {
    key = await newKey();
    const provider = new Provider(issuer, {
      jwks: { keys: [key.jwk] },
      cookies: { keys: ['cookies of the tests'] },
      scopes: ['openid', 'offline_access', 'mcp'],
      clients: [{ client_id: 'registered', redirect_uris: [REDIRECT_URI] }, ...clients].map((client) => ({
        ...client,
        token_endpoint_auth_method: 'none',
      })),
      clientBasedCORS: () => true,
      findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
      extraTokenClaims: () => ({ groups: ['g-123'] }),
      ttl: { AccessToken: 600, Grant: 600, Interaction: 600, Session: 600, IdToken: 600 },
      features: {
        registration: { enabled: dynamicRegistration },
        resourceIndicators: {
          useGrantedResource: () => true,
          getResourceServerInfo: (_context, audience) => ({ audience, scope: 'mcp', accessTokenFormat: 'jwt' }),
        },
      },
    });
    server.removeAllListeners('request').on('request', provider.callback());
  }
  await rotateKey();

  return {
    issuer,
    rotateKey,
    /** A token signed with the provider's current key, with whatever claims a test needs. */
    mint: (claims) =>
      new SignJWT({ iss: issuer, sub: 'user-1', scope: 'mcp', exp: Math.floor(Date.now() / 1000) + 600, ...claims })
        .setProtectedHeader({ alg: 'RS256', kid: key.jwk.kid })
        .sign(key.privateKey),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Does what a person does in the browser: signs in and consents. Returns the query of the redirect back. */
export async function signIn(authorizationUrl: URL, login: string) {
  const cookies = new Map<string, string>();
  let url = authorizationUrl;
  let body: URLSearchParams | undefined;
  for (let step = 0; step < 20 && !url.href.startsWith(REDIRECT_URI); step++) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(url, { ...(body && { method: 'POST', body }), headers, redirect: 'manual' });
    for (const [cookie] of response.headers.getSetCookie().map((header) => header.split(';')))
      cookies.set(cookie!.split('=')[0]!, cookie!);
    const prompt = /name="prompt" value="(\w+)"/.exec(await response.text())?.[1];
    body = prompt ? new URLSearchParams({ prompt, login, password: 'any' }) : undefined;
    url = new URL(response.headers.get('location') ?? url, url);
  }
  return url.searchParams;
}
