import { codeOf } from '../errors/index.ts';

type Headers = Readonly<Record<string, string | undefined>>;

const PASSING_STATUSES = new Set([429, 502, 503, 504]);
const PASSING_FAILURES = new Set(['ECONNRESET', 'EPIPE', 'EAI_AGAIN', 'UND_ERR_SOCKET']);
const FIRST_BACKOFF_MS = 100;
/** An agent is waiting, so a longer pause is reported and not sat out. */
const LONGEST_PAUSE_MS = 5000;

export function retryAfterMs(headers: Headers): number | undefined {
  const value = headers['retry-after'];
  if (!value) return undefined;
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** How long to wait before trying again, or undefined if it is not worth it. */
export function pauseAfterResponse(status: number, headers: Headers, attempt: number): number | undefined {
  if (!PASSING_STATUSES.has(status)) return undefined;
  const pause = retryAfterMs(headers) ?? backoff(attempt);
  return pause <= LONGEST_PAUSE_MS ? pause : undefined;
}

export function pauseAfterFailure(error: unknown, attempt: number): number | undefined {
  return PASSING_FAILURES.has(codeOf(error) ?? '') ? backoff(attempt) : undefined;
}

function backoff(attempt: number): number {
  return FIRST_BACKOFF_MS * 2 ** attempt * (1 + Math.random());
}
