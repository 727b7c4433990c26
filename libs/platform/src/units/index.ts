export const MEGABYTE = 2 ** 20;
export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
/** Node fires a timer at once if its delay is longer. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A size for a message, such as `1.5 MB`. */
export function megabytes(bytes: number): string {
  return `${Number((bytes / MEGABYTE).toPrecision(4))} MB`;
}
