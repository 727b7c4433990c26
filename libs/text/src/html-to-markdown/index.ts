export { htmlToMarkdown } from './html-to-markdown.ts';
export type { Barrier } from './barrier.ts';
