import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { JWTPayload } from 'jose';
import { requireScopes } from './scopes.ts';

export interface TokenHolder {
  id: string;
  name: string;
  groups: string[];
  expiresAt: number;
}

type ClaimSettings = Pick<Settings, 'OAUTH_SUBJECT_CLAIM' | 'OAUTH_GROUPS_CLAIM' | 'OAUTH_SCOPES'>;

/** Who a verified token speaks for. */
export function holderOf(claims: JWTPayload, settings: ClaimSettings): TokenHolder {
  const [subject] = valuesOf(claims, settings.OAUTH_SUBJECT_CLAIM);
  if (!subject) throw new DevtoolsError('unauthenticated', `The token has no "${settings.OAUTH_SUBJECT_CLAIM}" claim.`);

  // Taking the list as empty would let the holder slip past every rule that denies by group.
  const groups = valuesOf(claims, settings.OAUTH_GROUPS_CLAIM);
  const overflowed =
    claims.hasgroups || ['groups', settings.OAUTH_GROUPS_CLAIM].some((claim) => claim in Object(claims._claim_names));
  if (overflowed && groups.length === 0) {
    throw new DevtoolsError(
      'permission_denied',
      'The token omits its groups because there are too many. Have the identity provider send only those assigned to this application, or use app roles.',
    );
  }

  const scopes = [...valuesOf(claims, 'scope'), ...valuesOf(claims, 'scp')].flatMap((value) => value.split(' '));
  requireScopes(settings.OAUTH_SCOPES, scopes);

  const [name = subject] = ['preferred_username', 'email', 'name'].flatMap((claim) => valuesOf(claims, claim));
  return { id: `oidc:${claims.iss}#${subject}`, name, groups, expiresAt: (claims.exp ?? 0) * 1000 };
}

/** The name as it stands comes first, since claims named by a URL hold dots. */
function valuesOf(claims: JWTPayload, path: string): string[] {
  const found = claims[path] ?? path.split('.').reduce<unknown>((node, key) => Reflect.get(Object(node), key), claims);
  return [found]
    .flat()
    .flatMap((value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : []));
}
