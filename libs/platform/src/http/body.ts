import { pipeline, type Readable, Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { DevtoolsError } from '../errors/index.ts';
import { megabytes } from '../units/index.ts';
import type { BodyBudget } from './body-budget.ts';
import { nameOf, type ResponseHead } from './response.ts';

export const ACCEPT_ENCODING = 'gzip, br';

const chunkSize = 64 * 1024;

interface BodyOptions {
  maxBytes: number;
  budget: BodyBudget | undefined;
  /** False for a reply that describes a body and has none. */
  decode: boolean;
  explain: (error: unknown) => DevtoolsError;
}

/** The body, decompressed, failing as soon as it passes the limit. */
export function limitedBody(
  raw: Readable,
  head: ResponseHead,
  { maxBytes, budget, decode, explain }: BodyOptions,
): Readable {
  let received = 0;
  const limited = new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      received += chunk.length;
      budget?.charge(limited, chunk.length);
      done(received > maxBytes ? tooLarge(head, maxBytes) : null, chunk);
    },
    destroy: (error, done) => done(error && explain(error)),
  });
  const decoder = decode ? decoderFor(head.headers['content-encoding']?.trim().toLowerCase() ?? '') : undefined;
  // Whoever reads `limited` gets the error.
  pipeline(decoder ? [raw, decoder, limited] : [raw, limited], () => {});
  return limited;
}

function decoderFor(encoding: string): Transform | undefined {
  if (encoding === 'br') return createBrotliDecompress({ chunkSize, finishFlush: constants.BROTLI_OPERATION_FINISH });
  return ['gzip', 'x-gzip', 'deflate'].includes(encoding) ? createUnzip({ chunkSize }) : undefined;
}

function tooLarge(head: ResponseHead, maxBytes: number): DevtoolsError {
  return new DevtoolsError(
    'resource_exhausted',
    `The reply of ${nameOf(head)} is larger than the limit of ${megabytes(maxBytes)}.`,
  );
}
