import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@devtools/testing';

/** The folder of other people's tools and servers, installed if need be. */
export function peersFolder() {
  const folder = join(ROOT, 'test/peers');
  const installedAt =
    statSync(join(folder, 'node_modules/.package-lock.json'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (installedAt < statSync(join(folder, 'package-lock.json')).mtimeMs) {
    execFileSync('npm', ['ci', '--ignore-scripts', '--loglevel=error', '--prefix', folder]);
  }
  return folder;
}
