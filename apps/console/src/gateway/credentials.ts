import type { UserManager } from 'oidc-client-ts';
import type { Site } from './types.ts';

const STORED_KEY = `key:${location.pathname}`;
const RENEW_WITHIN_SECONDS = 30;

/** The person's key or OIDC tokens, kept in this tab's session storage alone. */
export class Credentials {
  private renewal?: Promise<string | undefined>;

  private constructor(private readonly users?: UserManager) {}

  static async for({ oidc, endpoint }: Site): Promise<Credentials> {
    if (!oidc?.clientId) return new Credentials();
    const { UserManager } = await import('oidc-client-ts');
    return new Credentials(
      new UserManager({
        authority: oidc.issuer,
        client_id: oidc.clientId,
        redirect_uri: location.origin + location.pathname,
        scope: [...new Set(['openid', 'profile', ...oidc.scopes])].join(' '),
        resource: endpoint,
        extraTokenParams: { resource: endpoint },
        // It would fall back on a frame, which the Content-Security-Policy forbids.
        automaticSilentRenew: false,
      }),
    );
  }

  async token(): Promise<string | undefined> {
    const key = sessionStorage.getItem(STORED_KEY);
    if (key) return key;
    const user = await this.users?.getUser();
    if (!user?.refresh_token || (user.expires_in ?? Infinity) > RENEW_WITHIN_SECONDS) return user?.access_token;
    // A refresh token may be good for one use, so requests share a renewal.
    this.renewal ??= this.renew().finally(() => (this.renewal = undefined));
    return (await this.renewal) ?? user.access_token;
  }

  keepKey(key: string): void {
    sessionStorage.setItem(STORED_KEY, key);
  }

  async leaveForProvider(): Promise<void> {
    await this.forget();
    await this.users?.signinRedirect({ state: location.hash });
  }

  /** Trades the provider's code for tokens, if the address holds one, and returns to the page that was asked for. */
  async returnFromProvider(): Promise<void> {
    const { href, pathname, search } = location;
    if (!this.users || !new URLSearchParams(search).has('state')) return;
    history.replaceState(null, '', pathname);
    const { state } = await this.users.signinRedirectCallback(href);
    history.replaceState(null, '', pathname + String(state));
  }

  async forget(): Promise<void> {
    sessionStorage.removeItem(STORED_KEY);
    await this.users?.removeUser();
  }

  private async renew(): Promise<string | undefined> {
    // On failure the old token goes out, and the gateway's refusal leads to sign-in.
    const user = await this.users?.signinSilent({ resource: this.users.settings.resource }).catch(() => undefined);
    return user?.access_token;
  }
}
