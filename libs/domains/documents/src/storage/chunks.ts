import { MEGABYTE } from '@devtools/platform/units';

/** Views of a megabyte each: the size of a row in PostgreSQL, and of a message on the wire. */
export function* chunksOf(data: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < data.length; start += MEGABYTE) yield data.subarray(start, start + MEGABYTE);
}
