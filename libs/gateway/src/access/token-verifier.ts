import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient } from '@devtools/platform/http';
import { errors, type JWTPayload, jwtVerify } from 'jose';
import { LRUCache } from 'lru-cache';
import { holderOf, type TokenHolder } from './claims.ts';
import { IssuerKeys } from './issuer-keys.ts';

/** Public-key algorithms only. */
const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];
/** For `nbf` alone, where the provider's clock runs ahead of ours; expiry is exact. */
const CLOCK_TOLERANCE_S = 30;

/** Verifies an OIDC provider's JWT access tokens. */
export class TokenVerifier {
  readonly keys: IssuerKeys;
  /** Checking a signature costs more than the rest of a call. */
  private readonly verified = new LRUCache<string, TokenHolder>({ max: 10_000, ttl: 60_000 });

  constructor(
    private readonly issuer: string,
    private readonly audience: string[],
    private readonly settings: Settings,
  ) {
    this.keys = new IssuerKeys(issuer, settings.OAUTH_JWKS_URL, HttpClient.create(settings));
  }

  async verify(token: string, digest: string): Promise<TokenHolder> {
    let holder = this.verified.get(digest);
    if (!holder) {
      holder = holderOf(await this.claimsOf(token), this.settings);
      this.verified.set(digest, holder);
    }
    return holder;
  }

  private async claimsOf(token: string): Promise<JWTPayload> {
    const { issuer, audience } = this;
    const options = {
      issuer,
      audience,
      algorithms: ALGORITHMS,
      requiredClaims: ['exp'],
      clockTolerance: CLOCK_TOLERANCE_S,
    };
    try {
      return (await jwtVerify(token, this.keys.find, options)).payload;
    } catch (error) {
      throw error instanceof DevtoolsError ? error : new DevtoolsError('unauthenticated', this.reasonFor(error));
    }
  }

  private reasonFor(error: unknown): string {
    if (error instanceof errors.JWTExpired) return 'The token has expired.';
    if (error instanceof errors.JWSInvalid) return 'The token is neither a known key nor a JWT.';
    if (!(error instanceof errors.JWTClaimValidationFailed))
      return "The token is not signed with one of the issuer's keys.";
    if (error.claim === 'aud') return `The token is for another audience; expected one of ${this.audience.join(', ')}.`;
    if (error.claim === 'iss') return `The token is from another issuer; expected ${this.issuer}.`;
    return `The token's ${error.claim} claim is missing or not valid.`;
  }
}
