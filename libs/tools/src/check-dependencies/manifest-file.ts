import { dirname, join } from 'node:path';
import { MEGABYTE } from '@devtools/platform/units';
import { type Access, readSmallFile } from '../files/index.ts';

const MAX_FILE_BYTES = 2 * MEGABYTE;

interface ManifestFile {
  fileName: string;
  content: string;
  npmrc: string;
}

async function readText(given: string, access: Access): Promise<{ path: string; text: string }> {
  const { path, bytes } = await readSmallFile(given, access, MAX_FILE_BYTES);
  // Honours a BOM: in Windows PowerShell, `pip freeze > requirements.txt` writes UTF-16.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  return { path, text: legacyHookDecode(bytes) };
}

/** A manifest, with the registry addresses of the .npmrc beside it. Its logins stay behind. */
export async function readManifestFile(given: string, access: Access): Promise<ManifestFile> {
  const { path, text } = await readText(given, access);
  const npmrc = await readText(join(dirname(path), '.npmrc'), access).catch(() => undefined);
  // Its real name decides how it is read, so that no other file's lines go to a registry as package names.
  return { fileName: path, content: text, npmrc: npmrc?.text.match(/^.*registry\s*=.*/gm)?.join('\n') ?? '' };
}
