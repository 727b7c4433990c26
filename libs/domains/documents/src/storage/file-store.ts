import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digestOf } from '@devtools/platform/call';
import { lazy } from '@devtools/platform/runtime';
import { HOUR_MS } from '@devtools/platform/units';
import { type BlobId, type BlobInfo, type BlobStore, type Chunks, OVERHEAD } from './blob-store.ts';

const PRIVATE = { mode: 0o600 };
/** The folder can be the user's choice, so nothing else in it is touched. */
const OWN_FILE = /^([\da-f]{64})\.(?:json|bin|[\da-f-]{36}\.part)$/;

/**
 * A blob is `HASH.bin`, and exists once `HASH.json` describes it. Several processes can share the folder.
 * Only contents go through the thread pool: for a few bytes the trip costs more than the call.
 */
export class FileStore implements BlobStore {
  /** For quotas only: it learns of other processes' blobs at each sweep. */
  private readonly known = new Map<string, BlobInfo>();
  private readonly opened = lazy(() => this.sweep());

  constructor(private readonly folder: string) {}

  async write(id: BlobId, chunks: Chunks, describe: () => BlobInfo): Promise<void> {
    const path = this.pathOf(id);
    const part = `${path}.${randomUUID()}.part`;
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    try {
      await writeFile(part, chunks, PRIVATE);
    } catch (error) {
      await rm(part, { force: true });
      throw error;
    }
    const info = describe();
    renameSync(part, `${path}.bin`);
    writeFileSync(`${path}.json`, JSON.stringify(info), PRIVATE);
    this.known.set(path, info);
  }

  async info(id: BlobId): Promise<BlobInfo | undefined> {
    return infoAt(this.pathOf(id));
  }

  async read(id: BlobId): Promise<Buffer | undefined> {
    const [info, data] = await Promise.all([this.info(id), readFile(`${this.pathOf(id)}.bin`).catch(() => undefined)]);
    return info?.size === data?.length ? data : undefined;
  }

  async remove(id: BlobId): Promise<void> {
    const path = this.pathOf(id);
    this.known.delete(path);
    await Promise.all(['json', 'bin'].map((extension) => rm(`${path}.${extension}`, { force: true })));
  }

  async usage(owner: string): Promise<{ own: number; total: number }> {
    await this.opened();
    const usage = { own: 0, total: 0 };
    const now = Date.now();
    for (const blob of this.known.values()) {
      if (blob.expiresAt < now) continue;
      usage.total += blob.size + OVERHEAD;
      if (blob.owner === owner) usage.own += blob.size + OVERHEAD;
    }
    return usage;
  }

  async droppable(owner: string | undefined): Promise<BlobInfo[]> {
    const blobs = [...this.known.values()].filter(
      (blob) => !blob.pinned && (owner === undefined || blob.owner === owner),
    );
    return blobs.sort((a, b) => a.expiresAt - b.expiresAt);
  }

  async sweep(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    for (const blob of this.known.values()) if (blob.expiresAt < Date.now()) await this.remove(blob);
    for (const file of await readdir(this.folder)) {
      const [, hash] = OWN_FILE.exec(file) ?? [];
      if (!hash) continue;
      const path = join(this.folder, hash);
      const info = file.endsWith('.part') ? undefined : (this.known.get(path) ?? infoAt(path));
      if (info) this.known.set(path, info);
      else await removeIfAbandoned(join(this.folder, file));
    }
  }

  async close(): Promise<void> {}

  private pathOf({ owner, key }: BlobId): string {
    return join(this.folder, digestOf(JSON.stringify([owner, key])));
  }
}

function infoAt(path: string): BlobInfo | undefined {
  try {
    const info: BlobInfo = JSON.parse(readFileSync(`${path}.json`, 'utf8'));
    return info.expiresAt > Date.now() ? info : undefined;
  } catch {
    return undefined;
  }
}

/** A recent file may be another process's write in progress. */
async function removeIfAbandoned(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats && Date.now() - stats.mtimeMs > HOUR_MS) await rm(path, { force: true });
}
