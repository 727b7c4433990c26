import { type Caller, digestOf, LOCAL_CALLER } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { lazy } from '@devtools/platform/runtime';
import type { AccessRules } from './access-rules.ts';
import type { TokenVerifier } from './token-verifier.ts';

export interface Identity {
  caller: Caller;
  /** Milliseconds since the epoch. */
  expiresAt?: number;
}

const LOCAL: Identity = { caller: LOCAL_CALLER };

/** Turns a bearer token into a caller: by the shared token, an API key or OIDC. */
export class Authenticator {
  /** Absent without OIDC. */
  readonly oidc?: () => Promise<TokenVerifier>;
  private readonly sharedDigest?: string;

  /** `resources` are this endpoint's own URLs, which count as audiences. */
  constructor(
    private readonly settings: Settings,
    private readonly rules: AccessRules,
    resources: () => string[],
  ) {
    const { DEVTOOLS_AUTH_TOKEN: sharedToken, OAUTH_ISSUER: issuer } = settings;
    this.sharedDigest = sharedToken && digestOf(sharedToken);
    if (!issuer) return;
    this.oidc = lazy(async () => {
      const { TokenVerifier } = await import('./token-verifier.ts');
      return new TokenVerifier(issuer, [...resources(), ...settings.OAUTH_AUDIENCE], settings);
    });
  }

  get required(): boolean {
    return this.sharedDigest !== undefined || this.oidc !== undefined || this.rules.hadKeys;
  }

  async identify(token: string | undefined): Promise<Identity> {
    if (!this.required) return LOCAL;
    if (!token) throw new DevtoolsError('unauthenticated', 'Sign in, or send a key as Authorization: Bearer KEY.');
    // Comparing digests gives away nothing about the secrets by its timing.
    const digest = digestOf(token);
    if (digest === this.sharedDigest) return LOCAL;

    const identity = this.byKey(digest) ?? (await this.byOidc(token, digest));
    if ((identity.expiresAt ?? Infinity) <= Date.now())
      throw new DevtoolsError('unauthenticated', 'The token has expired.');
    return identity;
  }

  private byKey(digest: string): Identity | undefined {
    const key = this.rules.keyWithDigest(digest);
    return (
      key && {
        caller: this.rules.callerFor(key.owner ?? `key:${key.name}`, key.name, key.groups),
        expiresAt: key.expires,
      }
    );
  }

  private async byOidc(token: string, digest: string): Promise<Identity> {
    if (!this.oidc) throw new DevtoolsError('unauthenticated', 'The token is not a known key.');
    const { id, name, groups, expiresAt } = await (await this.oidc()).verify(token, digest);
    const caller = this.rules.callerFor(id, name, groups);
    const required = this.settings.OAUTH_REQUIRED_GROUP;
    if (required && !caller.groups.includes(required)) {
      throw new DevtoolsError('permission_denied', `This endpoint is for members of the group ${required}.`);
    }
    return { caller, expiresAt };
  }
}
