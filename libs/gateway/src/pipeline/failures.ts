import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { withoutSecrets } from '@devtools/platform/telemetry';
import type { Operation } from './operation.ts';

const LONGEST_QUOTE = 1000;
const LONGEST_FAILURE = 4000;

/** The error as the caller may read it, if it was worded for them. */
export function expectedFailure(error: unknown): DevtoolsError | undefined {
  if (!isDevtoolsError(error) || error.code === 'internal') return undefined;
  const message = withoutSecrets(error.message);
  if (error instanceof DevtoolsError && message === error.message) return error;
  return new DevtoolsError(error.code, message, error);
}

/**
 * A fault gets a trace id in place of its message, which may hold anything. A plugin's is quoted too,
 * if its author wrote it or the caller is the user of this machine.
 */
export function fault(error: unknown, { names, peer, fromPlugin }: Operation, traceId: string): DevtoolsError {
  const quoted = fromPlugin && (!peer.baseUrl || isPlainError(error));
  const quote = quoted ? ` It said: "${withoutSecrets(messageOf(error)).slice(0, LONGEST_QUOTE)}".` : '';
  return new DevtoolsError(
    'internal',
    `${names[0]} failed unexpectedly.${quote} The server's log has the cause, under trace id ${traceId}.`,
  );
}

export function wordFailure({ message, retryAfterMs }: DevtoolsError): string {
  const retry = retryAfterMs === undefined ? '' : ` Try again in ${Math.max(1, Math.ceil(retryAfterMs / 1000))} s.`;
  return message.slice(0, LONGEST_FAILURE) + retry;
}

/** By name, since a plugin may have a copy of the SDK installed beside it. */
function isDevtoolsError(error: unknown): error is DevtoolsError {
  return error instanceof Error && error.name === 'DevtoolsError';
}

/** The errors of Node and of libraries have a class or fields of their own. */
function isPlainError(error: unknown): boolean {
  return error instanceof Error && error.constructor === Error && Object.keys(error).length === 0;
}
