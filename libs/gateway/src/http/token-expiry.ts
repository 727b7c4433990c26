import { LONGEST_TIMER_MS } from '@devtools/platform/units';

/** Runs `end` when a token expires, unless the function that it returns is called first. */
export function atExpiry(expiresAt: number | undefined, end: () => void): () => void {
  const timer =
    expiresAt === undefined ? undefined : setTimeout(end, Math.min(expiresAt - Date.now(), LONGEST_TIMER_MS));
  return () => clearTimeout(timer);
}
