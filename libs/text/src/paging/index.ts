export type { Anchor, LongText } from './long-text.ts';
export { DEFAULT_PAGE_LENGTH, selectPage } from './select-page.ts';
export { type Heading, scanStructure } from './structure.ts';
