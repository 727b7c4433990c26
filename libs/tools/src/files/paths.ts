import type { Stats } from 'node:fs';
import { constants, type FileHandle, open, realpath } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandPath, type Settings } from '@devtools/platform/config';
import { codeOf, DevtoolsError, type ErrorCode } from '@devtools/platform/errors';
import { megabytes } from '@devtools/platform/units';

/** Who asks for a path, and what they can do instead if they may not have it. */
export interface Access {
  settings: Pick<Settings, 'DOCUMENT_ROOTS' | 'HOST_MOUNT_SOURCE' | 'HOST_MOUNT_TARGET'>;
  /** `context.local`: the user of this machine may name any path. */
  local: boolean;
  /** Such as "Send file_name and content". */
  instead: string;
}

export interface OpenFile {
  /** With links resolved. */
  path: string;
  handle: FileHandle;
  stats: Stats;
}

const PROBLEMS: Record<string, [ErrorCode, string]> = {
  ENOENT: ['not_found', 'there is no such file'],
  ENOTDIR: ['not_found', 'part of that path is not a folder'],
  EISDIR: ['invalid_argument', 'it is a folder'],
  ELOOP: ['invalid_argument', 'it is a link that leads nowhere'],
  ENAMETOOLONG: ['invalid_argument', 'the name is too long'],
  ERR_INVALID_ARG_VALUE: ['invalid_argument', 'it is not a valid path'],
  EACCES: ['permission_denied', 'permission is denied'],
  EPERM: ['permission_denied', 'permission is denied'],
  EROFS: ['permission_denied', 'the file system is read-only'],
  ENOSPC: ['resource_exhausted', 'the disk is full'],
};

/**
 * The real path of a file, which need not exist yet. A network caller gets only those beneath a root, and
 * the same refusal for every other, so that it cannot learn what exists.
 */
export async function allowedPath(given: string, { settings, local, instead }: Access): Promise<string> {
  const { DOCUMENT_ROOTS, HOST_MOUNT_SOURCE: source, HOST_MOUNT_TARGET: target = source && '/host_files' } = settings;
  const plain = /^file:\/\/(localhost)?\//i.test(given) ? fileURLToPath(given) : given;
  const mounted = source?.replace(/[\\/]+$/, '');
  const isMounted =
    target && mounted !== undefined && plain.startsWith(mounted) && /^(?:[\\/]|$)/.test(plain.slice(mounted.length));
  const roots = target ? [...DOCUMENT_ROOTS, target] : DOCUMENT_ROOTS;
  const path = await resolved(
    isMounted
      ? join(target, plain.slice(mounted.length).replaceAll('\\', '/'))
      : expandPath(plain, local ? '.' : roots[0]),
  );
  if (local || (await Promise.all(roots.map(resolved))).some((root) => isWithin(root, path))) return path;

  const reason =
    roots.length > 0 ? 'That path is outside DOCUMENT_ROOTS.' : 'This server opens no paths for network callers.';
  throw new DevtoolsError(
    'permission_denied',
    `${reason} ${instead}, or have the operator add the folder to DOCUMENT_ROOTS.`,
  );
}

async function resolved(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    return dirname(path) === path ? path : join(await resolved(dirname(path)), basename(path));
  }
}

function isWithin(root: string, path: string): boolean {
  return path === root || path.startsWith(root.endsWith(sep) ? root : root + sep);
}

/** Opens a regular file of at most `maxBytes`. The caller closes it. */
export async function openFile(given: string, access: Access, maxBytes: number): Promise<OpenFile> {
  const path = await allowedPath(given, access);
  // A link that appears after the check is not followed, and a pipe does not block.
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const handle = await open(path, flags).catch((error: unknown) => {
    throw explainFileError(error, `Cannot read ${given}`);
  });
  const stats = await handle.stat();
  if (stats.isFile() && stats.size <= maxBytes) return { path, handle, stats };
  await handle.close();
  if (!stats.isFile())
    throw new DevtoolsError('invalid_argument', `Cannot read ${given}: it is a folder or a device, not a file.`);
  throw new DevtoolsError(
    'resource_exhausted',
    `${given} is ${megabytes(stats.size)}, past the limit of ${megabytes(maxBytes)}.`,
  );
}

export async function readSmallFile(
  given: string,
  access: Access,
  maxBytes: number,
): Promise<{ path: string; bytes: Buffer }> {
  const { path, handle } = await openFile(given, access, maxBytes);
  try {
    return { path, bytes: await handle.readFile() };
  } finally {
    await handle.close();
  }
}

/** Words the failures of the file system that a caller can act on. Any other is returned as it is. */
export function explainFileError(error: unknown, attempt: string): unknown {
  const known = PROBLEMS[codeOf(error) ?? ''];
  return known ? new DevtoolsError(known[0], `${attempt}: ${known[1]}.`, { cause: error }) : error;
}
