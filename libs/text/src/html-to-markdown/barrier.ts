import { type Element, find } from '../html/index.ts';

/** What stands between a fetcher and a page's text. */
export type Barrier = 'javascript' | 'sign-in' | 'bot-check';

const BOT_CHECK = /just a moment|checking your browser|verify (?:that )?you are (?:a )?human|are you a robot|captcha/i;
const SIGN_IN = /\b(?:sign|log)[ -]?(?:in|on)\b/i;
const SIGN_IN_DEMAND = /\b(?:sign|log)(?:ged|ed)?[ -]?in to (?:continue|view|see|read|access)/i;
const ASKS_FOR_SCRIPTS = /(?:enable|requires?|needs?|turn on) javascript|javascript (?:is )?(?:required|disabled)/i;
/** With less text than this, a page with scripts has not drawn itself yet. */
const SHELL_LENGTH = 50;

/** For a page with next to no text: why, if that can be told. */
export function findBarrier(
  page: { html: string; title: string; text: string },
  hasPassword: boolean,
): Barrier | undefined {
  const { html, title, text } = page;
  if (BOT_CHECK.test(title)) return 'bot-check';
  if (
    SIGN_IN_DEMAND.test(text) ||
    (hasPassword && (SIGN_IN.test(title) || SIGN_IN.test(text) || text.length < SHELL_LENGTH))
  )
    return 'sign-in';
  if (ASKS_FOR_SCRIPTS.test(html) || (text.length < SHELL_LENGTH && /<script/i.test(html))) return 'javascript';
  return undefined;
}

export function hasPasswordField(root: Element): boolean {
  return find(root, ({ tag, attributes }) => tag === 'input' && attributes.type === 'password') !== undefined;
}
