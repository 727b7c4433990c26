export { Admission } from './admission.ts';
export { AuditLog, countRefusal } from './audit-log.ts';
export type { Arrival, Operation, ToolCall } from './operation.ts';
export { Pipeline } from './pipeline.ts';
export { wordFailure } from './results.ts';
