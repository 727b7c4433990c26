import { parse } from 'smol-toml';
import { z } from 'zod';
import { type Dependency, type ManifestReader, takenFrom } from '../../manifests/dependency.ts';
import { optionalText, tableOf } from '../../parsing/schemas.ts';

const detailed = z.object({
  version: optionalText,
  package: optionalText,
  git: optionalText,
  path: optionalText,
  registry: optionalText,
  'registry-index': optionalText,
  workspace: z.boolean().optional(),
});
const table = tableOf(z.union([z.string().transform((version): Entry => ({ version })), detailed]));
const tables = z.object({
  dependencies: table,
  'dev-dependencies': table,
  'build-dependencies': table,
  // Editions before 2024 take these spellings too.
  dev_dependencies: table,
  build_dependencies: table,
});
const schema = tables.extend({
  target: tableOf(tables),
  workspace: z.object({ dependencies: table }).prefault({}),
  patch: tableOf(table),
  replace: table,
});

type Entry = z.infer<typeof detailed>;

function skipReasonOf(entry: Entry): string | undefined {
  if (entry.git) return takenFrom('git');
  if (entry.path) return takenFrom('a local path');
  if (entry.workspace) return "set in the workspace's Cargo.toml: check that file";
  if (entry.registry && entry.registry !== 'crates-io')
    return `comes from the registry "${entry.registry}", whose address is not in this file`;
  return undefined;
}

function read(text: string): Dependency[] {
  const { target, workspace, patch, replace, ...own } = schema.parse(parse(text));
  const patched = new Set([
    ...Object.entries(patch['crates-io'] ?? {}).map(([key, entry]) => entry.package ?? key),
    ...Object.keys(replace).map((specification) => specification.split(/[:@]/)[0]),
  ]);

  return [workspace, own, ...Object.values(target)]
    .flatMap((group) => Object.values(group).flatMap((entries) => Object.entries(entries)))
    .filter(([key, entry]) => !(entry.workspace && Object.hasOwn(workspace.dependencies, key)))
    .map(([key, entry]) => {
      const name = entry.package ?? key;
      const skipReason = patched.has(name) ? 'replaced by a patch' : skipReasonOf(entry);
      const index = entry['registry-index']?.replace(/^sparse\+/, '');
      return {
        ecosystem: 'rust',
        name,
        requirement: entry.version,
        skipReason,
        registries: index ? [index] : undefined,
      };
    });
}

export const cargoToml: ManifestReader = {
  kind: 'Cargo.toml',
  recognises: (fileName) => fileName.endsWith('cargo.toml'),
  read,
};
