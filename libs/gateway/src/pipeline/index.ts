export { Admission } from './admission.ts';
export { AuditLog } from './audit-log.ts';
export { wordFailure } from './failures.ts';
export type { Arrival } from './operation.ts';
export { Pipeline } from './pipeline.ts';
export { countRefusal } from './refusals.ts';
