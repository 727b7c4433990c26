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
}

const BARRIERS: Record<Barrier, Notice> = {
  javascript: Notice.NEEDS_JAVASCRIPT,
  'sign-in': Notice.NEEDS_SIGN_IN,
  'bot-check': Notice.BOT_CHECK,
};

export default defineTask(({ bytes, charset, url }: HtmlTask): ConvertedPage => {
  const { text, title, anchors, barrier, usedHiddenContent } = htmlToMarkdown(decode(bytes, charset, true), { url });
  const notices = decodingNotices(text);
  if (barrier) notices.push(BARRIERS[barrier]);
  if (usedHiddenContent) notices.push(Notice.HIDDEN_CONTENT);
  return { title, content: { text, anchors }, notices };
});
