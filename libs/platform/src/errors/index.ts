export { DevtoolsError, type ErrorCode, hasCode, messageOf } from './devtools-error.ts';
