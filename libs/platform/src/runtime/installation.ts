import { fileURLToPath } from 'node:url';
import manifest from '../../../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** A file of the built product. Every bundled module sits one folder below `dist/`. */
export function distPath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}
