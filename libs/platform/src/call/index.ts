export { type CallContext, type Caller, LOCAL_CALLER, type ProgressUpdate } from './call-context.ts';
export { abortReason, type Deadline, pause, startDeadline, untilAborted } from './deadline.ts';
export { excessIn } from './input-limits.ts';
export { digestOf, secretsMatch } from './secrets.ts';
