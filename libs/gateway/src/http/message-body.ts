import type { IncomingMessage } from 'node:http';
import { DevtoolsError } from '@devtools/platform/errors';
import { isJsonContentType } from '@modelcontextprotocol/server';
import { UnsupportedMediaTypeException } from '@nestjs/common';
import { countRefusal } from '../pipeline/index.ts';
import { MAX_MESSAGE_BYTES, TOO_LARGE } from '../protocol/index.ts';

/** Reads a posted message. Bodies are read by their routes, so nothing is buffered for a caller who has not signed in. */
export function readMessageBody(request: IncomingMessage): Promise<string> {
  const type = request.headers['content-type'];
  if (type !== 'application/json' && !isJsonContentType(type)) {
    throw new UnsupportedMediaTypeException('Content-Type must be application/json.');
  }
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    function refuse(): void {
      request.off('data', collect).resume();
      chunks.length = 0;
      countRefusal('too_large');
      reject(new DevtoolsError('resource_exhausted', TOO_LARGE));
    }
    function collect(chunk: Buffer): void {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) refuse();
      else chunks.push(chunk);
    }
    request.on('data', collect).on('end', () => resolve(Buffer.concat(chunks).toString()));
    request.on('error', () => reject(new DevtoolsError('cancelled', 'The request was cut short.')));
    if (Number(request.headers['content-length']) > MAX_MESSAGE_BYTES) refuse();
  });
}
