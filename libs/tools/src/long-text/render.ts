import { type OutlineEntry, type Page, SelectionMiss } from '@devtools/contracts/text';
import { compactJson, type ContentBlock, DevtoolsError } from '@devtools/plugin-sdk';

/** What a tool knows of the whole text. Every field joins the JSON block. */
export interface LongTextFacts {
  title?: string;
  /** Sentences for the reader, which follow those about the selection. */
  notes?: (string | undefined)[];
  [fact: string]: unknown;
}

const MISSES: Partial<Record<SelectionMiss, string>> = {
  [SelectionMiss.FRAGMENT]: 'No section has that fragment, so it was ignored.',
  [SelectionMiss.QUERY]: 'Nothing matches the query. Try other words, or leave it out.',
  [SelectionMiss.START_INDEX]: 'start_index is past the end of the text.',
};

/** Two text blocks: the page as it is, with nothing escaped or added, then the facts about it as JSON. */
export function renderLongText(page: Page | undefined, facts: LongTextFacts = {}): ContentBlock[] {
  if (!page) throw new DevtoolsError('internal', 'The service answered without a page of text.');
  const { title, notes = [], ...more } = facts;
  const about = {
    title,
    start_index: page.startIndex,
    end_index: page.endIndex,
    total_length: page.totalLength,
    truncated: page.truncated,
    hash: page.hash,
    ...more,
    note: [MISSES[page.miss], ...notes].filter(Boolean).join(' '),
    outline: page.outline.map(outlineLine),
  };
  return [
    // Some model APIs refuse an empty text block.
    { type: 'text', text: page.text || '(no text)' },
    { type: 'text', text: compactJson(about) },
  ];
}

function outlineLine({ level, title, startIndex }: OutlineEntry): string {
  return `${'#'.repeat(level)} ${title} @${startIndex}`;
}
