import { randomBytes } from 'node:crypto';
import type { FileHeader } from '@devtools/contracts/documents';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { HttpClient, refuseDeniedDomain, type ResponseHead, statusError } from '@devtools/platform/http';
import { SETTINGS } from '@devtools/platform/runtime';
import { HOUR_MS, MEGABYTE, MINUTE_MS } from '@devtools/platform/units';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { JobContext } from './jobs/jobs.ts';
import type { BlobInfo, Chunks } from './storage/blob-store.ts';
import { Storage } from './storage/storage.ts';

/** A stored file, whose bytes are loaded only when an engine is ready for them. */
export interface SourceFile {
  id: string;
  name: string;
  size: number;
  sha256: string;
  read(): Promise<Buffer>;
}

interface Download {
  fileId: string;
  validators: Record<string, string | undefined>;
}

/** Longer than the longest conversion. */
const COPY_LIFETIME_MS = 1.25 * HOUR_MS;
const TEXT_EXTENSIONS = new Map(
  Object.entries({
    'text/csv': '.csv',
    'text/tab-separated-values': '.csv',
    'text/markdown': '.md',
    'text/html': '.html',
  }),
);

/** The files that callers have sent, or have had downloaded. */
@Injectable()
export class Sources {
  private readonly maxBytes: number;
  private readonly downloads = new LRUCache<string, Download>({ max: 2000, ttl: 30 * MINUTE_MS });

  constructor(
    private readonly storage: Storage,
    private readonly http: HttpClient,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.maxBytes = Math.floor(settings.DOCLING_MAX_FILE_SIZE * MEGABYTE);
  }

  async put(
    owner: string,
    { name, size, uploadId }: Pick<FileHeader, 'name' | 'size' | 'uploadId'>,
    chunks: Chunks,
  ): Promise<SourceFile> {
    const id = uploadId || randomBytes(12).toString('base64url');
    if (uploadId && (await this.find(owner, id))) {
      throw new DevtoolsError(
        'failed_precondition',
        'This upload already has its file. Call create_upload for another.',
      );
    }
    const keeping = uploadId
      ? { pinned: true, lifetimeMs: this.settings.DOCUMENT_UPLOAD_TTL }
      : { lifetimeMs: COPY_LIFETIME_MS };
    const blob = {
      owner,
      key: `file:${id}`,
      name: name.replace(/\p{Cc}/gu, '').slice(-255),
      size,
      maxBytes: this.maxBytes,
      ...keeping,
    };
    return this.fileOf(id, await this.storage.write(blob, chunks));
  }

  async get(owner: string, id: string): Promise<SourceFile> {
    const file = await this.find(owner, id);
    if (!file) throw missing();
    return file;
  }

  /** What a URL gave last time, so that later pages come from the same file as the first. */
  async lastDownload(owner: string, url: string): Promise<SourceFile | undefined> {
    const download = this.downloads.get(JSON.stringify([owner, url]));
    return download && this.find(owner, download.fileId);
  }

  async download(owner: string, url: string, job: JobContext): Promise<SourceFile> {
    const key = JSON.stringify([owner, url]);
    const last = await this.lastDownload(owner, url);
    const response = await this.http.stream(url, {
      upstream: 'document',
      headers: last && this.downloads.get(key)?.validators,
      signal: job.signal,
      timeoutMs: job.deadline - Date.now(),
      maxBytes: this.maxBytes,
      isPassedOn: true,
      beforeHop: (hop) => refuseDeniedDomain(hop, this.settings.FETCH_DENY_DOMAINS),
    });
    try {
      if (last && response.status === 304) return last;
      if (!response.ok) throw statusError(response);
      job.report({ progress: 0, message: 'Downloading' });
      const file = await this.put(owner, { name: nameOf(response), uploadId: '' }, response.body);
      const { etag, 'last-modified': modified } = response.headers;
      this.downloads.set(key, {
        fileId: file.id,
        validators: { 'if-none-match': etag, 'if-modified-since': modified },
      });
      return file;
    } finally {
      response.body.destroy();
    }
  }

  private async find(owner: string, id: string): Promise<SourceFile | undefined> {
    const info = /^[\w-]{1,64}$/.test(id) ? await this.storage.store.info({ owner, key: `file:${id}` }) : undefined;
    return info && this.fileOf(id, info);
  }

  private fileOf(id: string, info: BlobInfo): SourceFile {
    const { store } = this.storage;
    async function read(): Promise<Buffer> {
      const bytes = await store.read(info);
      if (!bytes) throw missing();
      return bytes;
    }
    return { id, name: info.name, size: info.size, sha256: info.sha256, read };
  }
}

function missing(): DevtoolsError {
  const advice = 'PUT the file to its address first, or call create_upload again.';
  return new DevtoolsError('not_found', `You have no such upload: it was never sent, or has expired. ${advice}`);
}

/** A name matters only for telling kinds of text apart, and a file that is not what it claims. */
function nameOf({ url, headers }: ResponseHead): string {
  const given = /filename\*?=(?:[\w-]+'')?"?([^";]+)/i.exec(headers['content-disposition'] ?? '')?.[1];
  const extension = TEXT_EXTENSIONS.get(headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '') ?? '';
  const name = given ?? url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  return /\.(?:pdf|docx?|pptx?|xls[xm]?|csv|md)$/i.test(name) ? name : name + extension;
}
