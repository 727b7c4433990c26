import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expandPath } from '@devtools/platform/config';
import { DevtoolsError, type ToolContext } from '@devtools/plugin-sdk';

const MAX_FILE_MB = 2;

async function readText(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new DevtoolsError('not_found', `There is no file at ${path}.`);
  if (stats.size > MAX_FILE_MB * 2 ** 20)
    throw new DevtoolsError('invalid_argument', `${path} is larger than the limit of ${MAX_FILE_MB} MB.`);
  // Honours a BOM: in Windows PowerShell, `pip freeze > requirements.txt` writes UTF-16.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  return legacyHookDecode(await readFile(path));
}

/** A manifest, with the registry addresses of the .npmrc beside it. Its logins stay behind. */
export async function readManifestFile(
  given: string,
  { local }: ToolContext,
): Promise<{ content: string; npmrc: string }> {
  if (!local)
    throw new DevtoolsError('permission_denied', 'This server cannot read your files. Pass file_name and content.');
  const path = expandPath(given);
  const npmrc = await readText(join(dirname(path), '.npmrc')).catch(() => '');
  return { content: await readText(path), npmrc: npmrc.match(/^.*registry\s*=.*/gm)?.join('\n') ?? '' };
}
