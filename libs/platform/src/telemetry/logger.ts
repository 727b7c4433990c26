import { trace } from '@opentelemetry/api';
import { type LevelWithSilent, type Logger, pino } from 'pino';
import { stderrLines } from './stderr-lines.ts';

export type { Logger };

export function createLogger(service: string, level: LevelWithSilent): Logger {
  return pino(
    {
      level,
      base: { service },
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      mixin: () => ({ trace_id: trace.getActiveSpan()?.spanContext().traceId }),
    },
    stderrLines,
  );
}

/** Only these fields: libraries hang requests, with their credentials, on their errors. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const cause = error.cause instanceof Error ? error.cause.message : undefined;
  return { type: error.name, message: error.message, stack: error.stack, cause };
}
