export { pagingArguments, selectionOf } from './arguments.ts';
export { type LongTextFacts, renderLongText } from './render.ts';
