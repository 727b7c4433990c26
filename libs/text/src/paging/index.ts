export type { Anchor, LongText } from './long-text.ts';
export { selectPage } from './select-page.ts';
export { scanStructure } from './structure.ts';
