export { type CallContext, type Caller, LOCAL_CALLER, type ProgressUpdate } from './call-context.ts';
export { abortReason, type Deadline, startDeadline, untilAborted } from './deadline.ts';
export { digestOf, secretsMatch } from './secrets.ts';
