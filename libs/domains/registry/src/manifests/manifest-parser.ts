import { DevtoolsError } from '@devtools/platform/errors';
import { MEGABYTE } from '@devtools/platform/units';
import { WorkerPool } from '@devtools/platform/workers';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Dependency } from './dependency.ts';
import type { ManifestFile } from './read-manifest.ts';

const MAX_MANIFEST_MB = 2;

/** Reads callers' manifests in a worker, under a deadline and a memory cap. */
@Injectable()
export class ManifestParser implements OnApplicationShutdown {
  private pool?: WorkerPool<ManifestFile, Dependency[]>;

  parse(file: ManifestFile, signal: AbortSignal): Promise<Dependency[]> {
    if (file.content.length > MAX_MANIFEST_MB * MEGABYTE) {
      throw new DevtoolsError('invalid_argument', `The manifest is larger than the limit of ${MAX_MANIFEST_MB} MB.`);
    }
    this.pool ??= new WorkerPool({
      worker: 'manifest',
      activity: 'Reading the manifest',
      timeoutMs: 10_000,
      maxHeapMb: 256,
      maxThreads: 2,
    });
    return this.pool.run(file, signal);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.pool?.close();
  }
}
