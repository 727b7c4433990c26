import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digestOf } from '../call/index.ts';
import type { StoreBackend, WriteOptions } from './store.ts';

/** Also how long an expired file is left alone, so that a sweep never takes one that is being written. */
const SWEEP_INTERVAL_MS = 3_600_000;

/** One file for each key, whose modification time is its expiry. Several processes may share the folder. */
export class FileStore implements StoreBackend {
  private sweptAt = 0;

  constructor(private readonly folder: string) {}

  async read(key: string): Promise<string | undefined> {
    const path = this.pathOf(key);
    return (await expiryOf(path)) > Date.now() ? readFile(path, 'utf8').catch(unless('ENOENT')) : undefined;
  }

  async write(key: string, json: string, { expiresAt, onlyIfFree }: WriteOptions): Promise<boolean> {
    const path = this.pathOf(key);
    const draft = join(this.folder, randomUUID());
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await this.sweep();
    try {
      await writeFile(draft, json, { mode: 0o600 });
      await utimes(draft, new Date(), new Date(expiresAt));
      if (onlyIfFree) return await claim(draft, path);
      await rename(draft, path);
      return true;
    } finally {
      await rm(draft, { force: true });
    }
  }

  remove(key: string): Promise<void> {
    return rm(this.pathOf(key), { force: true });
  }

  private async sweep(): Promise<void> {
    const cutoff = Date.now() - SWEEP_INTERVAL_MS;
    if (this.sweptAt > cutoff) return;
    this.sweptAt = Date.now();
    for (const name of await readdir(this.folder)) await removeIfExpired(join(this.folder, name), cutoff);
  }

  private pathOf(key: string): string {
    return join(this.folder, `${digestOf(key)}.json`);
  }
}

/** A hard link appears whole, and fails if the name is taken. */
async function claim(draft: string, path: string): Promise<boolean> {
  await removeIfExpired(path, Date.now());
  return (await link(draft, path).then(() => true, unless('EEXIST'))) ?? false;
}

async function removeIfExpired(path: string, time: number): Promise<void> {
  if ((await expiryOf(path)) <= time) await rm(path, { force: true });
}

/** NaN for a missing file, which is then neither live nor expired. */
async function expiryOf(path: string): Promise<number> {
  return (await stat(path).catch(unless('ENOENT')))?.mtimeMs ?? Number.NaN;
}

function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}
