export const MEGABYTE = 2 ** 20;
export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

export function megabytes(bytes: number): string {
  return `${Number((bytes / MEGABYTE).toPrecision(4))} MB`;
}

/** Views of a megabyte each: the size of a row in PostgreSQL, and of a message on the wire. */
export function* chunksOf(data: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < data.length; start += MEGABYTE) yield data.subarray(start, start + MEGABYTE);
}
