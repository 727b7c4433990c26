import { basename, dirname } from 'node:path/win32';
import { DevtoolsError } from '@devtools/platform/errors';
import { ecosystems } from '../ecosystems/index.ts';
import type { Dependency, ManifestContext } from './dependency.ts';
import { describeSyntaxError } from './formats.ts';

export interface ManifestFile extends ManifestContext {
  fileName: string;
  content: string;
}

/** Each package may be asked of every one. */
const MAX_REGISTRIES = 50;

const readers = ecosystems.flatMap(({ manifests }) => manifests);

export function readManifest({ fileName, content, ...context }: ManifestFile): Dependency[] {
  // The Windows flavour of basename knows both kinds of slash.
  const name = basename(fileName.trim());
  const folder = basename(dirname(fileName));
  const lines = content.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
  // Models sometimes pass a file in the code fence that they would show it in.
  const text = /^\s*```.*\n([^]*\n)```\s*$/.exec(lines)?.[1] ?? lines;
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
