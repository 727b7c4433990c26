import { Metadata, type ServiceError, status, type StatusObject } from '@grpc/grpc-js';
import { DevtoolsError, type ErrorCode } from '../errors/index.ts';

/** Tells a failure that the service worded from one of the connection, which can have the same status. */
const WORDED = 'devtools-error';
const RETRY_AFTER = 'devtools-retry-after-ms';
/** The message travels in a header, and those are limited. */
const LONGEST_MESSAGE = 2000;

const STATUSES: Record<ErrorCode, status> = {
  invalid_argument: status.INVALID_ARGUMENT,
  not_found: status.NOT_FOUND,
  permission_denied: status.PERMISSION_DENIED,
  unauthenticated: status.UNAUTHENTICATED,
  resource_exhausted: status.RESOURCE_EXHAUSTED,
  failed_precondition: status.FAILED_PRECONDITION,
  unavailable: status.UNAVAILABLE,
  deadline_exceeded: status.DEADLINE_EXCEEDED,
  cancelled: status.CANCELLED,
  internal: status.INTERNAL,
};

export function toStatus({ code, message, retryAfterMs }: DevtoolsError): StatusObject {
  const metadata = new Metadata();
  metadata.set(WORDED, code);
  if (retryAfterMs !== undefined) metadata.set(RETRY_AFTER, String(retryAfterMs));
  return { code: STATUSES[code], details: message.slice(0, LONGEST_MESSAGE), metadata };
}

export function fromStatus(error: ServiceError, service: string): DevtoolsError {
  const [code] = error.metadata.get(WORDED);
  const [retryAfter] = error.metadata.get(RETRY_AFTER);
  if (isErrorCode(code)) {
    return new DevtoolsError(code, error.details, { retryAfterMs: retryAfter ? Number(retryAfter) : undefined });
  }
  const options = { cause: error };
  switch (error.code) {
    case status.DEADLINE_EXCEEDED:
      return new DevtoolsError('deadline_exceeded', `The ${service} service did not answer in time.`, options);
    case status.RESOURCE_EXHAUSTED:
      return new DevtoolsError('resource_exhausted', `The call is too large for the ${service} service.`, options);
    case status.UNIMPLEMENTED:
      return new DevtoolsError(
        'failed_precondition',
        `The ${service} service is of another version, or its address is wrong.`,
        options,
      );
    case status.UNAVAILABLE:
    case status.CANCELLED:
      return new DevtoolsError('unavailable', `The ${service} service is unavailable. Try again shortly.`, options);
    default:
      return new DevtoolsError('internal', `The call to the ${service} service failed: ${error.details}`, options);
  }
}

function isErrorCode(value: unknown): value is ErrorCode {
  return typeof value === 'string' && Object.hasOwn(STATUSES, value);
}
