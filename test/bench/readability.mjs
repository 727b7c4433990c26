import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';

const turndown = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced' });

/** What most fetch tools do, on the fastest DOM that Readability runs on. */
export function readabilityMarkdown(html) {
  return turndown.turndown(new Readability(parseHTML(html).document).parse()?.content ?? '');
}
