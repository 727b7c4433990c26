import { basename, dirname } from 'node:path/win32';
import { DevtoolsError } from '@devtools/platform/errors';
import { ecosystems } from '../ecosystems/index.ts';
import { describeSyntaxError } from '../parsing/syntax-error.ts';
import type { Dependency, ManifestContext } from './dependency.ts';

export interface ManifestFile extends ManifestContext {
  fileName: string;
  content: string;
}

/** Each package may be asked of every one. */
const MAX_REGISTRIES = 50;

const readers = ecosystems.flatMap(({ manifests }) => manifests);

/** Undoes what editors, web pages and chats do to a file. None of it can be part of a name or a version. */
function tidied(content: string): string {
  const lines = content
    .replace(/^\uFEFF/, '')
    .replaceAll('\u00A0', ' ')
    .split(/\r\n?|\n/);
  const text = lines.map((line) => line.trimEnd()).join('\n');
  return /^\s*```.*\n([^]*\n)```\s*$/.exec(text)?.[1] ?? text;
}

export function readManifest({ fileName, content, ...context }: ManifestFile): Dependency[] {
  // The Windows flavour of basename knows both kinds of slash.
  const name = basename(fileName.trim());
  const folder = basename(dirname(fileName));
  const text = tidied(content);
  if (text.trim() === '') throw new DevtoolsError('invalid_argument', `${name} is empty.`);
  const reader = readers.find((candidate) => candidate.recognises(name.toLowerCase(), text, folder.toLowerCase()));
  if (!reader) {
    const kinds = readers.map(({ kind }) => kind).join(', ');
    throw new DevtoolsError('invalid_argument', `${name} is not a manifest that can be checked. These are: ${kinds}.`);
  }

  try {
    const dependencies = reader.read(text, context);
    if (dependencies.some(({ registries = [] }) => registries.length > MAX_REGISTRIES))
      throw new Error(`it names more than ${MAX_REGISTRIES} registries`);
    return [...new Map(dependencies.map((dependency) => [JSON.stringify(dependency), dependency])).values()];
  } catch (error) {
    throw new DevtoolsError(
      'invalid_argument',
      `${name} cannot be read as ${reader.kind}: ${describeSyntaxError(error)}`,
    );
  }
}
