import { httpUrl, list, text } from '../fields.ts';
import { isLoopbackHost } from '../is-loopback-host.ts';

const trustedUrl = httpUrl().refine(
  (url) => !url.startsWith('http:') || !URL.canParse(url) || isLoopbackHost(new URL(url).hostname),
  'expected https; plain http is allowed only on loopback',
);

export const oauthSettings = {
  OAUTH_ISSUER: trustedUrl.optional().describe('Turns on OIDC. It must equal the `iss` claim of the tokens.'),
  OAUTH_AUDIENCE: list(text()).prefault('').describe("Accepted `aud` claims, besides the endpoint's own URL."),
  OAUTH_JWKS_URL: trustedUrl.optional().describe("The issuer's keys. Unset, they are found by discovery."),
  OAUTH_SUBJECT_CLAIM: text().prefault('sub').describe('The claim that identifies a person for good; `oid` on Entra.'),
  OAUTH_GROUPS_CLAIM: text()
    .prefault('groups')
    .describe('The claim that lists groups; a dotted path reaches a nested one.'),
  OAUTH_REQUIRED_GROUP: text().optional().describe('Refuses tokens without this group, or its alias.'),
  OAUTH_SCOPES: list(text())
    .transform((scopes) => scopes.flatMap((scope) => scope.split(/\s+/)))
    .prefault('')
    .describe('Scopes that clients ask for, and that every token must carry.'),
  OAUTH_CLIENT_ID: text().optional().describe('The public client with which the console signs in.'),
};
