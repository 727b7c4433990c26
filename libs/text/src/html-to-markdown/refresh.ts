import { type Element, find } from '../html/index.ts';

/** A longer wait is a session that expires, not a page that moved. */
const LONGEST_DELAY_SECONDS = 10;

/** The redirect of a static site, which cannot send a status. One inside `<noscript>` only leads to a complaint. */
export function refreshTarget(root: Element, pageUrl: string | undefined): string | undefined {
  const meta = find(
    root,
    ({ tag, attributes, parent }) =>
      tag === 'meta' && attributes['http-equiv']?.toLowerCase() === 'refresh' && parent?.tag !== 'noscript',
  );
  const [, delay, address] =
    /^\s*(\d+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(meta?.attributes.content ?? '') ?? [];
  if (!address || Number(delay) > LONGEST_DELAY_SECONDS) return undefined;
  const target = URL.parse(address, pageUrl)?.href.split('#')[0];
  return target?.startsWith('http') && target !== pageUrl ? target : undefined;
}
