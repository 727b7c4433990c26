import { chmodSync, closeSync, fsyncSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@devtools/platform/errors';
import { PGlite } from '@electric-sql/pglite';

/** The parts of Emscripten's file system that lead from PGlite's files to the real ones. */
interface HostNode {
  stream_ops: { fsync?: (stream: HostStream) => number };
  mount: { type: { realPath(node: HostNode): string } };
}

interface HostStream {
  node: HostNode;
  /** Absent for a folder. */
  nfd?: number;
}

/** PGlite starts PostgreSQL with `-F`, which turns fsync off, and its `fdatasync` does nothing. */
export const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  '-c',
  'wal_sync_method=fsync',
];

/** As shipped, PGlite drops every fsync, so a power cut would lose commits. This passes them on to the disk. */
export function enableFsync(database: PGlite, folder: string): void {
  const root = database.Module.FS.lookupPath(PGlite.paths.PGDATA, {}).node as unknown as HostNode;
  root.stream_ops.fsync = ({ nfd, node }) => {
    try {
      if (nfd === undefined) syncPath(node.mount.type.realPath(node));
      else fsyncSync(nfd);
    } catch (error) {
      halt(`fsync failed: ${messageOf(error)}`);
    }
    return 0;
  };
  // Crash recovery has already written, and recorded a checkpoint that relies on those writes.
  syncTree(folder);
}

/** PGlite would carry on where PostgreSQL must stop. The next owner recovers from the log, as after any crash. */
export function halt(reason: string): never {
  console.error(`Embedded memory stopped: ${reason}`);
  process.exit(1);
}

/** Also makes each file private: PGlite sets modes of its own, whatever the umask. */
export function syncTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    chmodSync(path, entry.isDirectory() ? 0o700 : 0o600);
    if (entry.isDirectory()) syncTree(path);
    else syncPath(path);
  }
  syncPath(folder);
}

export function syncPath(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
