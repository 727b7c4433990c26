export interface BlobId {
  owner: string;
  key: string;
}

export interface BlobInfo extends BlobId {
  name: string;
  size: number;
  sha256: string;
  expiresAt: number;
  /** An upload cannot be made again from anything else, so it is never dropped for room. */
  pinned: boolean;
}

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Each blob counts for this much more than its bytes, which bounds their number too. */
export const OVERHEAD = 16_384;

/** Expiring bytes: in files on a laptop, in PostgreSQL in a cluster. An expired blob is as good as absent. */
export interface BlobStore {
  /** The blob appears, or replaces its namesake, only when whole. `describe` is asked once the chunks have ended. */
  write(id: BlobId, chunks: Chunks, describe: () => BlobInfo): Promise<void>;
  info(id: BlobId): Promise<BlobInfo | undefined>;
  read(id: BlobId): Promise<Buffer | undefined>;
  remove(id: BlobId): Promise<void>;
  usage(owner: string): Promise<{ own: number; total: number }>;
  /** Some of the blobs that are not pinned, of one owner or of all, those that expire soonest first. */
  droppable(owner: string | undefined): Promise<(BlobId & { size: number })[]>;
  /** Deletes what has expired, and what interrupted writes left. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}
