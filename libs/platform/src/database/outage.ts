import { codeOf, DevtoolsError } from '../errors/index.ts';

// Socket errors, and the SQLSTATEs of a server that is starting, stopping, full or unreachable.
const OUTAGE_CODE = /^(E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)|08\w{3}|57P0[123]|53300)$/;
// The driver gives these no code.
const OUTAGE_MESSAGE = /Connection terminated|timeout exceeded when trying to connect|is not queryable/;
// A wrong password, a missing database, or a user without the right to create tables.
const REFUSAL_CODE = /^(28\w{3}|3D000|42501)$/;

/** Turns a failure to reach PostgreSQL into an error that says what to do. Any other error is returned as it is. */
export function explainOutage(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof DevtoolsError) return error;
  const code = codeOf(error) ?? '';
  if (REFUSAL_CODE.test(code)) {
    return new DevtoolsError('failed_precondition', `PostgreSQL refused: ${error.message}. Check DATABASE_URL.`, {
      cause: error,
    });
  }
  return OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message) ? databaseOutage(error) : error;
}

export function databaseOutage(cause: unknown): DevtoolsError {
  return new DevtoolsError(
    'unavailable',
    'PostgreSQL cannot be reached. Try again shortly; if it lasts, check DATABASE_URL and the database.',
    { cause },
  );
}
