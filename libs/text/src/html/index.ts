export { parseHtml, parseWithin } from './parse.ts';
export { BLOCK_TAGS, headingLevel, tagSet } from './tags.ts';
export { childElements, Element, find, findAll, hasClass, isCell, type Node, textOf } from './tree.ts';
