import { DevtoolsError } from '../errors/index.ts';

/** Throws if the host is one of `FETCH_DENY_DOMAINS`, or a subdomain of one. */
export function refuseDeniedDomain({ hostname }: URL, domains: readonly string[]): void {
  const host = `.${hostname.replace(/\.+$/, '')}`;
  const denied = domains.find((domain) => host.endsWith(`.${domain}`));
  if (denied) throw new DevtoolsError('permission_denied', `The operator denies ${denied} in FETCH_DENY_DOMAINS.`);
}
