import { domainToASCII } from 'node:url';
import { decimal, duration, flag, integer, list, text } from '../fields.ts';

const domain = text()
  .refine((entry) => !/[/:\s]/.test(entry), 'expected a domain such as example.com, with no scheme, port or path')
  .transform((entry) => domainToASCII(entry.replace(/^\*?\.|\.$/g, '')))
  .refine((name) => /^[\w-]+(\.[\w-]+)*$/.test(name), 'expected a domain such as example.com');

export const fetchSettings = {
  FETCH_DENY_DOMAINS: list(domain)
    .prefault('')
    .describe(
      'Domains that `fetch_url` and the document tools refuse, with their subdomains, also as the target of a redirect. The fetch and documents services both need it.',
    ),
  FETCH_RESPECT_ROBOTS: flag()
    .prefault('false')
    .describe('Have `fetch_url` refuse the pages that a robots.txt disallows.'),
  FETCH_TIMEOUT: duration().prefault('30s').describe('The limit on downloading and converting one page.'),
  FETCH_MAX_SIZE_MB: decimal(0.001, 100).prefault('20').describe('The largest page, after decompression.'),
  FETCH_CACHE_SECONDS: integer(0, 86_400)
    .prefault('300')
    .describe('The longest that a page is reused without asking its site again. 0 turns the cache off.'),
};
