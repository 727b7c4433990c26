import { createHash } from 'node:crypto';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Logger } from '@devtools/platform/telemetry';
import { MEGABYTE, megabytes, MINUTE_MS } from '@devtools/platform/units';
import { recordStored } from '../metrics.ts';
import { type BlobId, type BlobInfo, type BlobStore, type Chunks, OVERHEAD } from './blob-store.ts';

export interface NewBlob extends BlobId {
  name?: string;
  /** If known. A stream of another length is refused. */
  size?: number;
  maxBytes?: number;
  lifetimeMs: number;
  pinned?: boolean;
}

type Quotas = Pick<Settings, 'DOCUMENT_CALLER_QUOTA' | 'DOCUMENT_TOTAL_QUOTA'>;

const SWEEP_MS = 5 * MINUTE_MS;

/** A store under quotas, so that documents cannot fill the volume that they share with memory. */
export class Storage {
  /** The room promised to this process's writes in progress. */
  private readonly reserved = new Set<{ owner: string; bytes: number }>();
  private readonly sweeper: NodeJS.Timeout;

  constructor(
    readonly store: BlobStore,
    private readonly quotas: Quotas,
    log: Logger,
  ) {
    this.sweeper = setInterval(() => {
      store.sweep().catch((err: unknown) => log.warn({ err }, 'Expired documents could not be deleted'));
    }, SWEEP_MS).unref();
  }

  async write(
    { owner, key, name = '', size, maxBytes = Infinity, lifetimeMs, pinned = false }: NewBlob,
    chunks: Chunks,
  ): Promise<BlobInfo> {
    if (size !== undefined) requireWithin(size, maxBytes);
    const info: BlobInfo = { owner, key, name, pinned, size: 0, sha256: '', expiresAt: 0 };
    const reservation = { owner, bytes: 0 };
    const reserve = this.reserve.bind(this, reservation);

    async function* measured(): AsyncGenerator<Uint8Array> {
      const hash = createHash('sha256');
      for await (const chunk of chunks) {
        info.size += chunk.length;
        requireWithin(info.size, maxBytes);
        if (info.size > reservation.bytes) await reserve(1.25 * info.size);
        hash.update(chunk);
        yield chunk;
      }
      if (size !== undefined && info.size !== size) {
        throw new DevtoolsError(
          'invalid_argument',
          `The file was to have ${size} bytes, and ${info.size} arrived. Send it again.`,
        );
      }
      Object.assign(info, { sha256: hash.digest('hex'), expiresAt: Date.now() + lifetimeMs });
    }

    this.reserved.add(reservation);
    try {
      await reserve(size ?? 0);
      await this.store.write(info, measured(), () => info);
      return info;
    } finally {
      this.reserved.delete(reservation);
    }
  }

  async onApplicationShutdown(): Promise<void> {
    clearInterval(this.sweeper);
    await this.store.close();
  }

  /** Makes room by dropping copies and results, which can be made again. Only uploads can fill a quota. */
  private async reserve(reservation: { owner: string; bytes: number }, bytes: number): Promise<void> {
    const { owner } = reservation;
    const { DOCUMENT_CALLER_QUOTA: callerQuota, DOCUMENT_TOTAL_QUOTA: totalQuota } = this.quotas;
    reservation.bytes = bytes + OVERHEAD;
    for (;;) {
      let { own, total } = await this.store.usage(owner);
      recordStored(total);
      for (const other of this.reserved) {
        total += other.bytes;
        if (other.owner === owner) own += other.bytes;
      }
      const isOwn = own > callerQuota * MEGABYTE;
      let excess = isOwn ? own - callerQuota * MEGABYTE : total - totalQuota * MEGABYTE;
      if (excess <= 0) return;

      const couldFit = reservation.bytes <= Math.min(callerQuota, totalQuota) * MEGABYTE;
      const droppable = couldFit ? await this.store.droppable(isOwn ? owner : undefined) : [];
      if (droppable.length === 0) {
        const which = isOwn
          ? `Your quota of ${callerQuota} MB (DOCUMENT_CALLER_QUOTA)`
          : `The quota of ${totalQuota} MB (DOCUMENT_TOTAL_QUOTA)`;
        throw new DevtoolsError(
          'resource_exhausted',
          `${which} has no room for this file. Room returns as uploads expire.`,
        );
      }
      for (const blob of droppable) {
        if (excess <= 0) break;
        await this.store.remove(blob);
        excess -= blob.size + OVERHEAD;
      }
    }
  }
}

export function requireWithin(size: number, maxBytes: number): void {
  if (size > maxBytes)
    throw new DevtoolsError('resource_exhausted', `The file is past the size limit of ${megabytes(maxBytes)}.`);
}
