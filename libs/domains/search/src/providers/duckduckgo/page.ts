import { type Element, find, findAll, hasClass, parseHtml, textOf } from '@devtools/text/html';
import type { ResultPage } from '../collect.ts';
import type { Result } from '../provider.ts';
import { isWebAddress, tidy } from '../results.ts';

/** The fields of a search form, as a query string. */
export type Form = string;

const SITE = 'https://duckduckgo.com';

/** Goes by elements and never by substrings, because the page repeats the query. */
export function readResultPage(html: string): ResultPage<Form> | 'challenge' | 'unknown' {
  const root = parseHtml(html);
  if (find(root, ({ tag, id }) => tag === 'form' && id === 'challenge-form')) return 'challenge';

  const entries = findAll(root, (element) => hasClass(element, 'result'));
  const results = entries.filter((entry) => !hasClass(entry, 'result--ad')).flatMap((entry) => readResult(entry) ?? []);
  if (results.length > 0) return { results, next: nextForm(root) };

  const saysNone = find(root, (element) => hasClass(element, 'no-results') || hasClass(element, 'result--no-result'));
  const list = find(root, ({ id }) => id === 'links');
  const onlyAds = entries.length > 0 && entries.every((entry) => hasClass(entry, 'result--ad'));
  return saysNone || onlyAds || (list && !textOf(list)) ? { results } : 'unknown';
}

function readResult(entry: Element): Result | undefined {
  const link = find(entry, (element) => hasClass(element, 'result__a'));
  const url = link && targetOf(link.attributes.href ?? '');
  if (!link || !url) return undefined;
  const snippet = find(entry, (element) => hasClass(element, 'result__snippet'));
  return tidy({ title: textOf(link), url, description: snippet ? textOf(snippet) : '' });
}

/** Where a link leads once DuckDuckGo's redirect is taken off; undefined for an advert. */
function targetOf(href: string): string | undefined {
  const link = href ? URL.parse(href, SITE) : null;
  if (!link || !isWebAddress(link.href)) return undefined;
  if (!/(?:^|\.)duckduckgo\.com$/.test(link.hostname)) return link.href;
  if (link.pathname === '/y.js') return undefined;
  return link.pathname === '/l/' ? targetOf(link.searchParams.get('uddg') ?? '') : link.href;
}

/** A later page is given only for the hidden fields of the Next button's form. */
function nextForm(root: Element): Form | undefined {
  const inputs = findAll(root, ({ tag }) => tag === 'form')
    .map((form) => findAll(form, ({ tag }) => tag === 'input').map(({ attributes }) => attributes))
    .find((fields) => fields.some(({ type, value }) => type === 'submit' && value === 'Next'));
  const fields = inputs?.flatMap(({ name, value = '' }): [string, string][] => (name ? [[name, value]] : []));
  return fields && new URLSearchParams(fields).toString();
}
