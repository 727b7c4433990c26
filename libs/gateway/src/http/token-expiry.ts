import { LONGEST_TIMER_MS } from '@devtools/platform/units';

/** Runs `end` when a token expires, unless the function that it returns is called first. */
export function atExpiry(expiresAt: number | undefined, end: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  function waitUntil(time: number): void {
    const left = time - Date.now();
    timer = left > LONGEST_TIMER_MS ? setTimeout(waitUntil, LONGEST_TIMER_MS, time) : setTimeout(end, left);
  }
  if (expiresAt !== undefined) waitUntil(expiresAt);
  return () => clearTimeout(timer);
}
