import { basename } from 'node:path';
import type { MessageInitShape } from '@bufbuild/protobuf';
import {
  type ConvertRequestSchema,
  type ConvertResponse,
  DocumentsService,
  type PutRequestSchema,
} from '@devtools/contracts/documents';
import type { Settings } from '@devtools/platform/config';
import { hasCode } from '@devtools/platform/errors';
import type { Client } from '@devtools/platform/rpc';
import { MEGABYTE } from '@devtools/platform/units';
import { DevtoolsError, type ToolContext } from '@devtools/plugin-sdk';
import { LRUCache } from 'lru-cache';
import type { ToolDependencies } from '../builtin-tool.ts';
import { type Access, type OpenFile, openFile } from '../files/index.ts';

export const UPLOAD_PREFIX = 'upload:';

export type Conversion = Omit<Exclude<MessageInitShape<typeof ConvertRequestSchema>, { $typeName: string }>, 'source'>;

export interface Reading {
  response: ConvertResponse;
  /** The real path, when the source is a file of this machine. */
  path?: string;
}

/** Some file systems count time in steps this long, so a newer file could change and keep its timestamp. */
const SETTLED_MS = 2000;

/** Has the documents service convert a path, a URL or an upload. */
export class DocumentReader {
  private readonly client: Client<typeof DocumentsService>;
  private readonly settings: Settings;
  /** The service's ids for files already sent, so that each further page does not send the file again. */
  private readonly sent = new LRUCache<string, string>({ max: 1000 });

  constructor({ services, settings }: ToolDependencies) {
    this.client = services.client(DocumentsService);
    this.settings = settings;
  }

  /** When to answer that the work is still running. `call` has nobody to repeat it, so it waits. */
  patience({ mcp }: ToolContext): number {
    return Date.now() + (mcp ? this.settings.DOCUMENT_WAIT : Infinity);
  }

  access({ local }: ToolContext): Access {
    return { settings: this.settings, local, instead: 'Send the file with create_upload, give its URL' };
  }

  async read(
    source: string,
    conversion: Conversion,
    context: ToolContext,
    until = this.patience(context),
  ): Promise<Reading> {
    const { client } = this;
    function convert(kind: 'url' | 'fileId', value: string): Promise<ConvertResponse> {
      const waitMs = Number.isFinite(until) ? Math.max(0, Math.round(until - Date.now())) : undefined;
      return client.convert({ ...conversion, source: { case: kind, value }, waitMs }, context);
    }
    if (source.startsWith(UPLOAD_PREFIX))
      return { response: await convert('fileId', source.slice(UPLOAD_PREFIX.length)) };
    if (/^https?:\/\//i.test(source)) return { response: await convert('url', source) };
    if (/^(?!file:)(?:data:|[a-z][a-z\d+.-]+:\/\/)/i.test(source)) {
      throw new DevtoolsError(
        'invalid_argument',
        'The source must be a path, an http or https URL, or a handle from create_upload.',
      );
    }

    const limit = Math.min(this.settings.DOCLING_MAX_FILE_SIZE * MEGABYTE, conversion.maxFileSize || Infinity);
    const file = await openFile(source, this.access(context), limit);
    try {
      return { path: file.path, response: await this.withCopy(file, context, (id) => convert('fileId', id)) };
    } finally {
      await file.handle.close();
    }
  }

  /** All of a result: the Markdown under the empty name, and each image under its own. */
  async export(resultId: string, context: ToolContext): Promise<Map<string, Buffer>> {
    const chunks = new Map<string, Uint8Array[]>();
    for await (const { imageName, chunk } of this.client.export({ resultId }, context)) {
      chunks.set(imageName, [...(chunks.get(imageName) ?? []), chunk]);
    }
    return new Map(Array.from(chunks, ([name, parts]) => [name, Buffer.concat(parts)]));
  }

  private async withCopy<T>(file: OpenFile, context: ToolContext, use: (fileId: string) => Promise<T>): Promise<T> {
    const { ino, size, mtimeMs, ctimeMs } = file.stats;
    const key = JSON.stringify([context.caller.id, file.path, ino, size, mtimeMs, ctimeMs]);
    const known = this.sent.get(key);
    try {
      if (known) return await use(known);
    } catch (error) {
      // The copy has expired, or was dropped for room.
      if (!hasCode(error, 'not_found')) throw error;
    }
    const isSettled = Date.now() - ctimeMs > SETTLED_MS;
    const { fileId } = await this.client.put(messagesOf(file), context);
    if (isSettled) this.sent.set(key, fileId);
    return use(fileId);
  }
}

async function* messagesOf({
  path,
  handle,
  stats: { size },
}: OpenFile): AsyncGenerator<MessageInitShape<typeof PutRequestSchema>> {
  yield { header: { name: basename(path), size } };
  for (let position = 0; position < size;) {
    const { buffer, bytesRead } = await handle.read({
      buffer: Buffer.allocUnsafe(Math.min(MEGABYTE, size - position)),
      position,
    });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield { chunk: buffer.subarray(0, bytesRead) };
  }
}
