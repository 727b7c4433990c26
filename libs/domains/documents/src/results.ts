import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { type Document, DocumentSchema } from '@devtools/contracts/documents';
import { pause } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import { Leases } from '@devtools/platform/state';
import type { Logger } from '@devtools/platform/telemetry';
import { HOUR_MS, MEGABYTE, MINUTE_MS } from '@devtools/platform/units';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Conversion } from './converter.ts';
import type { JobContext } from './jobs/jobs.ts';
import { chunksOf } from './storage/chunks.ts';
import { Storage } from './storage/storage.ts';

export interface Result {
  document: Document;
  isCached: boolean;
}

/** Long enough for a result to be read to its end. */
const BRIEFLY_MS = 5 * MINUTE_MS;
const LEASE_POLL_MS = 250;

/** Converted documents: the latest in memory, all in storage, and each made by one replica at a time. */
@Injectable()
export class Results {
  private readonly recent = new LRUCache<string, Document>({
    maxSize: 128 * MEGABYTE,
    sizeCalculation: ({ markdown, images }) =>
      images.reduce((sum, { data }) => sum + data.length, 4096 + 2 * markdown.length),
  });

  constructor(
    private readonly storage: Storage,
    private readonly leases: Leases,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  async find(owner: string, id: string): Promise<Document | undefined> {
    return this.recent.get(`${id} ${owner}`) ?? this.load(owner, id);
  }

  /** Converts, unless another replica is doing so: then it passes on that one's progress, and takes its result. */
  async make(
    owner: string,
    id: string,
    job: JobContext,
    convert: (job: JobContext) => Promise<Conversion>,
  ): Promise<Result> {
    let lease = await this.leases.acquire(id);
    const hadToWait = 'heldWith' in lease;
    for (; 'heldWith' in lease; lease = await this.leases.acquire(id)) {
      if (lease.heldWith) job.report(JSON.parse(lease.heldWith));
      await pause(LEASE_POLL_MS, job.signal);
    }
    const held = lease;
    try {
      const made = hadToWait && (await this.load(owner, id));
      if (made) return { document: made, isCached: true };
      const conversion = await convert({
        ...job,
        report(update) {
          held.announce(JSON.stringify(update));
          job.report(update);
        },
      });
      await this.keep(owner, id, conversion);
      return { document: conversion.document, isCached: false };
    } finally {
      await held.release();
    }
  }

  private async load(owner: string, id: string): Promise<Document | undefined> {
    const blob = { owner, key: `result:${id}` };
    const info = await this.storage.store.info(blob);
    const bytes = info && (await this.storage.store.read(blob));
    if (!bytes) return undefined;
    const document = fromBinary(DocumentSchema, bytes);
    this.recent.set(`${id} ${owner}`, document, { ttl: Math.max(1, Math.floor(info.expiresAt - Date.now())) });
    return document;
  }

  private async keep(owner: string, id: string, { document, isProvisional }: Conversion): Promise<void> {
    const { DOCLING_CACHE_ENABLED: isEnabled, DOCLING_CACHE_MAX_AGE_HOURS: hours } = this.settings;
    const lifetimeMs = isEnabled && !isProvisional ? Math.round(hours * HOUR_MS) : BRIEFLY_MS;
    this.recent.set(`${id} ${owner}`, document, { ttl: lifetimeMs });
    const bytes = toBinary(DocumentSchema, document);
    await this.storage
      .write({ owner, key: `result:${id}`, size: bytes.length, lifetimeMs }, chunksOf(bytes))
      .catch((err: unknown) => this.log.warn({ err }, 'A result could not be stored, and is kept in memory only'));
  }
}
