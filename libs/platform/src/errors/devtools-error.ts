/** Each code says who can act: the caller, the operator (`failed_precondition`), nobody yet (`unavailable`), or we. */
export type ErrorCode =
  | 'invalid_argument'
  | 'not_found'
  | 'permission_denied'
  | 'unauthenticated'
  | 'resource_exhausted'
  | 'failed_precondition'
  | 'unavailable'
  | 'deadline_exceeded'
  | 'cancelled'
  | 'internal';

interface DevtoolsErrorOptions {
  cause?: unknown;
  retryAfterMs?: number;
}

/** A failure whose message is shown to the caller: it names the cause and what to try, and holds no secret. */
export class DevtoolsError extends Error {
  override readonly name = 'DevtoolsError';
  readonly retryAfterMs?: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options: DevtoolsErrorOptions = {},
  ) {
    super(message, options);
    this.retryAfterMs = options.retryAfterMs;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is DevtoolsError {
  return error instanceof DevtoolsError && codes.includes(error.code);
}
