import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';

/** Answered with a challenge, so that the client can sign in again and ask for more. */
export class InsufficientScopeError extends DevtoolsError {
  constructor(missing: readonly string[]) {
    super('permission_denied', `The token lacks the scopes: ${missing.join(' ')}.`);
  }
}

/** Clients must ask for these, but providers do not list them in an access token. */
const SIGN_IN_SCOPES = new Set(['openid', 'profile', 'email', 'offline_access']);

export function requireScopes(needed: readonly string[], granted: readonly string[]): void {
  // Entra is asked for `APP_ID_URI/read` and grants `read`.
  const missing = needed.filter(
    (scope) =>
      !SIGN_IN_SCOPES.has(scope) && !granted.includes(scope) && !granted.includes(scope.replace(/^\w+:\/\/.*\//, '')),
  );
  if (missing.length > 0) throw new InsufficientScopeError(missing);
}

export function advertisedScopes({ OAUTH_SCOPES }: Settings): string[] {
  return OAUTH_SCOPES.filter((scope) => scope !== 'offline_access');
}
