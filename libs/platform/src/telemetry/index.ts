export { createLogger, type Logger } from './logger.ts';
export { counter, durationHistogram, gauge, observedGauge, secondsSince } from './metrics.ts';
export { inSpan, traceHeaders, traceIdOf } from './spans.ts';
export { startTelemetry } from './start.ts';
export { keepOutOfLogs, withoutSecrets } from './redaction.ts';
