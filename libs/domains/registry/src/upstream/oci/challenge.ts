import type { HttpResponse } from '@devtools/platform/http';
import { z } from 'zod';
import type { Request, Send } from '../endpoint.ts';
import { isFound } from '../is-found.ts';

const grant = z.union([
  z.object({ token: z.string().min(1) }).transform(({ token }) => token),
  z.object({ access_token: z.string().min(1) }).transform(({ access_token }) => access_token),
]);

/** Undefined when the registry has no such thing. */
export type Find = (path: string, request?: Request) => Promise<HttpResponse | undefined>;

/** Where a `WWW-Authenticate: Bearer` challenge says to fetch a token. */
function tokenUrl(challenge = ''): string | undefined {
  const fields = new Map(
    [...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(([, key = '', value = '']) => [key.toLowerCase(), value]),
  );
  const url = /^Bearer\s/i.test(challenge) ? URL.parse(fields.get('realm') ?? '') : null;
  for (const key of ['service', 'scope']) {
    const value = fields.get(key);
    if (value) url?.searchParams.set(key, value);
  }
  return url?.href;
}

/**
 * Answers a registry's bearer challenge, and keeps the token for the requests that follow.
 * A registry that grants a token and still refuses is saying that it has no such repository for us.
 */
export function withToken(send: Send): Find {
  let authorization: string | undefined;

  function sendAuthorised(path: string, request: Request = {}): Promise<HttpResponse> {
    return send(path, authorization ? { ...request, headers: { ...request.headers, authorization } } : request);
  }

  return async (path, request) => {
    const first = await sendAuthorised(path, request);
    const realm = first.status === 401 ? tokenUrl(first.headers['www-authenticate']) : undefined;
    if (!realm) return isFound(first) ? first : undefined;

    const granted = await send(realm);
    // GHCR refuses a token for what it does not have. A firewall's 403 lacks the protocol's error code.
    if (granted.status === 403 && /"(?:DENIED|NAME_UNKNOWN)"/.test(granted.text())) return undefined;
    authorization = `Bearer ${granted.requireOk().json(grant)}`;

    const second = await sendAuthorised(path, request);
    return second.status !== 401 && isFound(second) ? second : undefined;
  };
}
