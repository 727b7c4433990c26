import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';

export interface FolderLock {
  /** Ends the process if the folder was removed or replaced: its next write would damage the new one's files. */
  assertHeld: () => void;
}

/** The kernel frees the lock however the process ends. The file is never deleted, which would allow a second owner. */
export function lockFolder(folder: string): FolderLock | undefined {
  // Whatever the owner goes on to create is for its user alone.
  process.umask(0o077);
  const path = join(folder, 'owner.lock');
  const descriptor = openSync(path, 'a', 0o600);
  if (!tryLock(descriptor)) {
    closeSync(descriptor);
    return undefined;
  }
  const { ino } = fstatSync(descriptor);
  return {
    assertHeld() {
      if (statSync(path, { throwIfNoEntry: false })?.ino !== ino) process.exit(1);
    },
  };
}
