import { type FetchResponse, Notice } from '@devtools/contracts/fetch';
import type { ToolOutput } from '@devtools/plugin-sdk';
import { renderLongText } from '../long-text/index.ts';

const NOTICES: Record<Notice, string | undefined> = {
  [Notice.UNSPECIFIED]: undefined,
  [Notice.NEEDS_JAVASCRIPT]:
    "This page needs JavaScript to show its content. Try the site's API, its llms.txt or its source repository.",
  [Notice.NEEDS_SIGN_IN]: 'This page asks for a sign-in, so its content is not shown.',
  [Notice.BOT_CHECK]: 'The site answered with a bot check instead of the page.',
  [Notice.HIDDEN_CONTENT]: 'The page shows next to nothing without JavaScript, so its hidden content is included.',
  [Notice.UNDECODABLE]: 'Some characters could not be decoded: the site names no charset, or the wrong one.',
  [Notice.ENDS_AS_PLAIN_TEXT]: 'The page has too many elements to convert them all, so its end is plain text.',
  [Notice.STALE]: 'The site is failing, so this is a copy from the last few minutes.',
};

export function renderPage({ page, title, url, contentType, notices }: FetchResponse): ToolOutput {
  return renderLongText(page, {
    title,
    url,
    content_type: contentType === 'text/html' ? undefined : contentType,
    notes: notices.map((notice) => NOTICES[notice]),
  });
}
