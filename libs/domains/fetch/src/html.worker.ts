import { Notice } from '@devtools/contracts/fetch';
import { defineTask } from '@devtools/platform/worker-task';
import { type Barrier, htmlToMarkdown } from '@devtools/text/html-to-markdown';
import type { LongText } from '@devtools/text/paging';
import { decode, decodingNotices } from './decode.ts';

export interface HtmlTask {
  bytes: Uint8Array;
  charset?: string;
  url: string;
}

export interface ConvertedPage {
  title: string;
  content: LongText;
  notices: Notice[];
  movedTo: string | undefined;
}

const BARRIERS: Record<Barrier, Notice> = {
  javascript: Notice.NEEDS_JAVASCRIPT,
  'sign-in': Notice.NEEDS_SIGN_IN,
  'bot-check': Notice.BOT_CHECK,
};

/**
 * Time and memory follow the number of nodes, and markup can be as dense as one node in two bytes.
 * Real pages have one in fifty or so, and the largest stay well within this.
 */
const MAX_NODES = { least: 250_000, perByte: 1 / 20 };

export default defineTask(({ bytes, charset, url }: HtmlTask): ConvertedPage => {
  const maxNodes = Math.max(MAX_NODES.least, bytes.length * MAX_NODES.perByte);
  const { text, title, anchors, ...page } = htmlToMarkdown(decode(bytes, charset, true), { url, maxNodes });
  const notices = decodingNotices(text);
  if (page.barrier) notices.push(BARRIERS[page.barrier]);
  if (page.usedHiddenContent) notices.push(Notice.HIDDEN_CONTENT);
  if (page.endsAsPlainText) notices.push(Notice.ENDS_AS_PLAIN_TEXT);
  return { title, content: { text, anchors }, notices, movedTo: page.movedTo };
});
