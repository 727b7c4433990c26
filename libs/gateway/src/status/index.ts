export { type Check, StatusReporter } from './status-reporter.ts';
