export { codeOf, messageOf } from './any-error.ts';
export { DevtoolsError, type ErrorCode, hasCode } from './devtools-error.ts';
