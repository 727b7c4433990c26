import { DevtoolsError } from '@devtools/platform/errors';
import { MEGABYTE } from '@devtools/platform/units';

const NEWLINE = 0x0a;
const MAX_LINE_BYTES = 64 * MEGABYTE;

/** The lines of a stream, however its chunks are cut. The last needs no newline. */
export async function* splitLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...pieces, chunk.subarray(start, end)]);
      pieces = [];
      length = 0;
      start = end + 1;
    }
    pieces.push(chunk.subarray(start));
    length += chunk.length - start;
    if (length > MAX_LINE_BYTES) {
      throw new DevtoolsError('invalid_argument', 'A line is longer than 64 MiB. Put one entity or relation on each.');
    }
  }
  if (length > 0) yield Buffer.concat(pieces);
}
