export { Admission } from './admission.ts';
export { AuditLog, countRefusal } from './audit-log.ts';
export { type Arrival, type Operation, Pipeline, type ToolCall } from './pipeline.ts';
export { wordFailure } from './results.ts';
