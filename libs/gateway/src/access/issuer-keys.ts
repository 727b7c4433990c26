import { isLoopbackHost } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import type { HttpClient, HttpResponse } from '@devtools/platform/http';
import { lazy } from '@devtools/platform/runtime';
import { createLocalJWKSet, errors, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';

const metadataSchema = z.looseObject({ issuer: z.string(), jwks_uri: z.url() });
const keySetSchema = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });

const KEY_LIFETIME_MS = 10 * 60_000;
/** Tokens with made-up key ids must not turn into a flood of requests to the provider. */
const SHORTEST_INTERVAL_MS = 1000;

/** An identity provider's signing keys. They follow rotation, and the last ones serve while the provider is down. */
export class IssuerKeys {
  readonly metadata = lazy(() => this.discover());
  private keys?: JWTVerifyGetKey;
  private loadedAt = 0;
  private attempt?: { at: number; keys: Promise<JWTVerifyGetKey> };

  constructor(
    private readonly issuer: string,
    private readonly jwksUrl: string | undefined,
    private readonly http: HttpClient,
  ) {}

  readonly find: JWTVerifyGetKey = async (header, token) => {
    if (this.keys && Date.now() - this.loadedAt > KEY_LIFETIME_MS) this.refresh().catch(() => {});
    try {
      return await (this.keys ?? (await this.refresh()))(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      return (await this.refresh())(header, token);
    }
  };

  refresh(): Promise<JWTVerifyGetKey> {
    if (!this.attempt || Date.now() - this.attempt.at > SHORTEST_INTERVAL_MS) {
      this.attempt = { at: Date.now(), keys: this.load() };
    }
    return this.attempt.keys;
  }

  private async load(): Promise<JWTVerifyGetKey> {
    try {
      const response = await this.get(this.jwksUrl ?? (await this.metadata()).jwks_uri);
      this.keys = createLocalJWKSet(response.requireOk().json(keySetSchema));
      this.loadedAt = Date.now();
      return this.keys;
    } catch (cause) {
      throw new DevtoolsError('unavailable', `The identity provider's keys could not be read. ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  private async discover(): Promise<z.output<typeof metadataSchema>> {
    const { origin, pathname } = new URL(this.issuer);
    const path = pathname.replace(/\/$/, '');
    const openId = await this.get(`${origin}${path}/.well-known/openid-configuration`);
    const response = openId.ok ? openId : await this.get(`${origin}/.well-known/oauth-authorization-server${path}`);
    const metadata = response.requireOk().json(metadataSchema);
    if (metadata.issuer !== this.issuer)
      throw new Error(`It calls itself ${metadata.issuer}; OAUTH_ISSUER must be exactly that.`);
    return metadata;
  }

  private get(url: string): Promise<HttpResponse> {
    return this.http.forOrigin(url).request(url, { upstream: 'oidc', timeoutMs: 5000, beforeHop: requireTls });
  }
}

function requireTls({ protocol, hostname }: URL): void {
  if (protocol === 'https:' || isLoopbackHost(hostname)) return;
  throw new DevtoolsError('failed_precondition', `It sends for its keys to ${hostname} without TLS.`);
}
