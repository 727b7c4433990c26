import { chmodSync, lstatSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { digestOf } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';

/** Node silently cuts a longer socket path: at 104 bytes on macOS, and 108 on Linux. */
const MAX_SOCKET_PATH_BYTES = 100;

export interface MemoryLocation {
  /** Holds the database's folder, and the files of the servers that came before. */
  base: string;
  /** Set when `MEMORY_FILE_PATH` names a file. */
  oldFile?: string;
}

export function locateMemory({ MEMORY_FILE_PATH: path, DEVTOOLS_DATA_DIR }: Settings): MemoryLocation {
  if (!path) return { base: DEVTOOLS_DATA_DIR };
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? extname(path) !== '';
  return isFile ? { base: dirname(path), oldFile: path } : { base: path };
}

/** Makes the database's folder, for its user alone, and returns its real path. */
export function prepareFolder(settings: Settings): string {
  const folder = join(locateMemory(settings).base, 'memory-db');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    return realpathSync(folder);
  } catch (cause) {
    const remedy = 'Set MEMORY_FILE_PATH or DEVTOOLS_DATA_DIR to a folder of your own.';
    throw new DevtoolsError('failed_precondition', `Memory cannot be kept: ${messageOf(cause)}. ${remedy}`, { cause });
  }
}

/** Where a folder's owner listens. Only the user can reach either socket. */
export function socketsOf(folder: string): { presence: string; rpc: string } {
  const fits = Buffer.byteLength(join(folder, 'presence.sock')) <= MAX_SOCKET_PATH_BYTES && /^[\w/.-]+$/.test(folder);
  const home = fits ? folder : shortFolderFor(folder);
  return { presence: join(home, 'presence.sock'), rpc: join(home, 'rpc.sock') };
}

/** Always under /tmp, because editors give their servers different values of TMPDIR. */
function shortFolderFor(folder: string): string {
  const short = `/tmp/mcp-devtools-${digestOf(folder).slice(0, 24)}`;
  mkdirSync(short, { recursive: true, mode: 0o700 });
  const found = lstatSync(short);
  if (found.isDirectory() && found.uid === process.getuid?.() && (found.mode & 0o077) === 0) return short;
  throw new DevtoolsError('failed_precondition', `Memory needs ${short} to be a folder of yours alone. Remove it.`);
}
