import { randomUUID } from 'node:crypto';
import { Postgres } from '@devtools/platform/database';
import { MEGABYTE } from '@devtools/platform/units';
import { type BlobId, type BlobInfo, type BlobStore, type Chunks, OVERHEAD } from './blob-store.ts';
import { SCHEMA } from './schema.ts';

const LIVE_BLOB = 'owner = $1 AND key = $2 AND expires_at > now()';
/** The driver holds a reply as hex, at twice its size, so a large blob is read a few chunks at a time. */
const CHUNKS_PER_READ = 8;

export class PostgresStore implements BlobStore {
  private readonly database: Postgres;

  constructor(url: string) {
    this.database = new Postgres(url, SCHEMA);
  }

  async prepare(): Promise<this> {
    await this.database.prepare();
    return this;
  }

  async write({ owner, key }: BlobId, chunks: Chunks, describe: () => BlobInfo): Promise<void> {
    const id = randomUUID();
    try {
      let position = 0;
      for await (const data of gathered(chunks)) {
        await this.database.query('INSERT INTO document_chunks VALUES ($1, $2, $3)', [id, position++, data]);
      }
      const { name, size, sha256, pinned, expiresAt } = describe();
      await this.database.query(
        `WITH replaced AS (
           DELETE FROM document_chunks WHERE content_id = (SELECT content_id FROM document_blobs WHERE owner = $1 AND key = $2)
         )
         INSERT INTO document_blobs VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
         ON CONFLICT (owner, key) DO UPDATE SET content_id = $3, name = $4, size = $5, sha256 = $6, pinned = $7, expires_at = $8`,
        [owner, key, id, name, size, sha256, pinned, new Date(expiresAt)],
      );
    } catch (error) {
      // If this fails too, the sweep gets them.
      await this.database.query('DELETE FROM document_chunks WHERE content_id = $1', [id]).catch(() => {});
      throw error;
    }
  }

  async info({ owner, key }: BlobId): Promise<BlobInfo | undefined> {
    const [info] = await this.database.query<BlobInfo>(
      `SELECT owner, key, name, size, sha256, pinned, extract(epoch FROM expires_at)::float8 * 1000 AS "expiresAt"
       FROM document_blobs WHERE ${LIVE_BLOB}`,
      [owner, key],
    );
    return info;
  }

  async read({ owner, key }: BlobId): Promise<Buffer | undefined> {
    const [blob] = await this.database.query<{ content_id: string; size: number }>(
      `SELECT content_id, size FROM document_blobs WHERE ${LIVE_BLOB}`,
      [owner, key],
    );
    if (!blob) return undefined;
    const whole = Buffer.allocUnsafeSlow(blob.size);
    for (let filled = 0, position = 0; filled < blob.size; position += CHUNKS_PER_READ) {
      const rows = await this.database.query<{ data: Buffer }>(
        'SELECT data FROM document_chunks WHERE content_id = $1 AND position >= $2 ORDER BY position LIMIT $3',
        [blob.content_id, position, CHUNKS_PER_READ],
      );
      if (rows.length === 0) return undefined;
      for (const { data } of rows) filled += data.copy(whole, filled);
    }
    return whole;
  }

  remove({ owner, key }: BlobId): Promise<void> {
    return this.removeWhere('owner = $1 AND key = $2', [owner, key]);
  }

  async usage(owner: string): Promise<{ own: number; total: number }> {
    const [usage = { own: 0, total: 0 }] = await this.database.query<{ own: number; total: number }>(
      `SELECT coalesce(sum(size + $2) FILTER (WHERE owner = $1), 0)::float8 AS own, coalesce(sum(size + $2), 0)::float8 AS total
       FROM document_blobs WHERE expires_at > now()`,
      [owner, OVERHEAD],
    );
    return usage;
  }

  droppable(owner: string | undefined): Promise<(BlobId & { size: number })[]> {
    return this.database.query(
      `SELECT owner, key, size FROM document_blobs WHERE NOT pinned AND ($1::text IS NULL OR owner = $1)
       ORDER BY expires_at LIMIT 200`,
      [owner ?? null],
    );
  }

  async sweep(): Promise<void> {
    await this.removeWhere('expires_at <= now()');
    await this.database.query(
      `DELETE FROM document_chunks chunk WHERE written_at < now() - interval '1 hour'
       AND NOT EXISTS (SELECT FROM document_blobs WHERE content_id = chunk.content_id)`,
    );
  }

  close(): Promise<void> {
    return this.database.close();
  }

  private async removeWhere(condition: string, parameters: unknown[] = []): Promise<void> {
    await this.database.query(
      `WITH removed AS (DELETE FROM document_blobs WHERE ${condition} RETURNING content_id)
       DELETE FROM document_chunks WHERE content_id IN (SELECT content_id FROM removed)`,
      parameters,
    );
  }
}

/** The network delivers small pieces, and each row costs a round trip. */
async function* gathered(chunks: Chunks): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    pieces.push(chunk);
    size += chunk.length;
    if (size < MEGABYTE) continue;
    yield Buffer.concat(pieces);
    [pieces, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(pieces);
}
