import { unescape } from 'node:querystring';
import { basicAuthorization } from '@devtools/platform/http/basic-authorization';

/** The address without its login, ending in a slash unless it names a feed's index, so that paths resolve beneath it. */
export function asBase(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + (/\/$|\.json$/.test(pathname) ? pathname : `${pathname}/`);
}

/** By whole path segments: `/npm-other` is not beneath `/npm`. */
export function isBeneath(url: string, base: string): boolean {
  return asBase(url).startsWith(new URL('.', asBase(base)).href);
}

/** The login in `https://user:password@host/`. `${TOKEN}` is none: it marks the place of one that is kept elsewhere. */
export function authorizationIn(url: string): string | undefined {
  const { username, password } = new URL(url);
  const login = [unescape(username), unescape(password)] as const;
  const isVariable = login.some((part) => /^\$(?:\{.+\}|[A-Z_][A-Z\d_]*)$/.test(part));
  return (username || password) && !isVariable ? basicAuthorization(...login) : undefined;
}
