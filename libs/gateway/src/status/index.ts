export type { Check } from './check.ts';
export { StatusReporter } from './status-reporter.ts';
