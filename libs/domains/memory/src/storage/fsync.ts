import { closeSync, fsyncSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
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
    if (nfd === undefined) syncPath(node.mount.type.realPath(node));
    else fsyncSync(nfd);
    return 0;
  };
  // Crash recovery has already written, and recorded a checkpoint that relies on those writes.
  syncTree(folder);
}

export function syncTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) syncTree(join(folder, entry.name));
    else syncPath(join(folder, entry.name));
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
