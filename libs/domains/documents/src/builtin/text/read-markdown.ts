import { scanStructure } from '@devtools/text/paging';
import { lexer, type Token } from 'marked';
import type { Draft } from '../../draft.ts';

const ELEMENTS: Record<string, string> = {
  paragraph: 'paragraphs',
  list: 'lists',
  list_item: 'list_items',
  code: 'code_blocks',
  blockquote: 'block_quotes',
  table: 'tables',
  link: 'links',
  image: 'images',
};

/** The source as it is, with its headings and a count of each kind of element. */
export function readMarkdown(markdown: string): Draft {
  const headings = scanStructure(markdown).headings.map(({ level, title }) => ({ level, title }));
  const elementCounts: Record<string, number> = { headings: headings.length };
  const pending: Token[] = lexer(markdown);
  for (let token = pending.pop(); token; token = pending.pop()) {
    const element = ELEMENTS[token.type];
    if (element) elementCounts[element] = (elementCounts[element] ?? 0) + 1;
    for (const child of childrenOf(token)) pending.push(child);
  }
  return {
    format: 'markdown',
    markdown,
    title: headings.find(({ level }) => level === 1)?.title,
    headings,
    elementCounts,
  };
}

function childrenOf(token: Token): Token[] {
  if (token.type === 'list') return token.items;
  if (token.type === 'table') return [token.header, ...token.rows].flat().flatMap((cell) => cell.tokens);
  return 'tokens' in token ? (token.tokens ?? []) : [];
}
