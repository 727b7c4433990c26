import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A path within the public test data. */
export function corpusPath(...parts: string[]): string {
  const folder = process.env.CORPUS_DIR;
  if (!folder || !existsSync(folder)) throw new Error('Set CORPUS_DIR to the folder of public test data.');
  return resolve(folder, ...parts);
}
