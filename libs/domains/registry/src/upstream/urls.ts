import { unescape } from 'node:querystring';

/** The address without its login, ending in a slash unless it names a feed's index, so that paths resolve beneath it. */
export function asBase(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + (/\/$|\.json$/.test(pathname) ? pathname : `${pathname}/`);
}

/** By whole path segments: `/npm-other` is not beneath `/npm`. */
export function isBeneath(url: string, base: string): boolean {
  return asBase(url).startsWith(new URL('.', asBase(base)).href);
}

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** The login in `https://user:password@host/`. */
export function authorizationIn(url: string): string | undefined {
  const { username, password } = new URL(url);
  return username || password ? basicAuthorization(unescape(username), unescape(password)) : undefined;
}
