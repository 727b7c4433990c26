import { trace } from '@opentelemetry/api';
import { destination, type LevelWithSilent, type Logger, pino } from 'pino';

export type { Logger };

const STDERR = 2;
const SHORTEST_SECRET = 4;

export function createLogger(service: string, level: LevelWithSilent, secrets: readonly string[] = []): Logger {
  const hidden = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .map((secret) => JSON.stringify(secret).slice(1, -1));
  return pino(
    {
      level,
      base: { service },
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      mixin: () => ({ trace_id: trace.getActiveSpan()?.spanContext().traceId }),
      hooks: { streamWrite: (line) => hidden.reduce((text, secret) => text.replaceAll(secret, '[secret]'), line) },
    },
    destination({ fd: STDERR, sync: true }),
  );
}

/** Only these fields: libraries hang requests, with their credentials, on their errors. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  const cause = error.cause instanceof Error ? error.cause.message : undefined;
  return { type: error.name, message: error.message, stack: error.stack, cause };
}
