import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** The absolute path, where `~` is the home folder and a relative one starts at `base`. */
export function expandPath(value: string, base = '.'): string {
  return resolve(base, value.replace(/^~(?=$|\/)/, homedir));
}
