import { DevtoolsError } from '@devtools/platform/errors';
import type { HttpStream } from '@devtools/platform/http';
import { type Content, identify, SNIFFED_BYTES } from './identify.ts';

export interface Body extends Content {
  /** Only the start, for a document. */
  bytes: Buffer;
}

/** Reads a reply to its end if it is text. Anything else is dropped as soon as its first bytes show what it is. */
export async function readBody({ body, headers, url }: HttpStream): Promise<Body> {
  const chunks: Buffer[] = [];
  let length = 0;
  let content: Content | undefined;
  for await (const chunk of body) {
    chunks.push(chunk);
    length += chunk.length;
    if (content || length < SNIFFED_BYTES) continue;
    content = identify(Buffer.concat(chunks), headers['content-type'], url.pathname);
    if (content.kind === 'document' || content.kind === 'binary') break;
  }

  const bytes = Buffer.concat(chunks);
  content ??= identify(bytes, headers['content-type'], url.pathname);
  if (content.kind === 'binary') {
    throw new DevtoolsError(
      'failed_precondition',
      `That URL holds binary data (${content.mediaType || 'of no stated type'}). Only web pages, text, PDF and Office files can be read.`,
    );
  }
  return { ...content, bytes };
}
