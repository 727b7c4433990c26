import { parse } from 'smol-toml';
import { z } from 'zod';
import { checkResolved, type Dependency, type ManifestReader } from '../../manifests/dependency.ts';
import { optionalText, tableOf } from '../../parsing/schemas.ts';
import { pluginMarker } from './plugin.ts';

const version = z.union([
  z.string(),
  z.object({ ref: optionalText, prefer: optionalText, strictly: optionalText, require: optionalText }),
]);
const entry = z.union([
  z.string(),
  z.object({
    id: optionalText,
    module: optionalText,
    group: optionalText,
    name: optionalText,
    version: version.optional(),
  }),
]);
const schema = z.object({ versions: tableOf(version), libraries: tableOf(entry), plugins: tableOf(entry) });

type Version = z.infer<typeof version>;

function versionText(value: Version | undefined, versions: Record<string, Version>): string | undefined {
  if (typeof value !== 'object') return value;
  if (value.ref) return versionText(versions[value.ref], {}) ?? `\${${value.ref}}`;
  return value.prefer ?? value.strictly ?? value.require;
}

function read(text: string): Dependency[] {
  const { versions, libraries, plugins } = schema.parse(parse(text));
  function dependency(name: string, value: Version | undefined): Dependency {
    const requirement = versionText(value, versions);
    const stated = requirement ? { requirement } : { note: 'a platform or plugin sets its version' };
    return checkResolved({ ecosystem: 'java-gradle', name, ...stated });
  }

  return [
    ...Object.entries(libraries).map(([alias, library]) => {
      if (typeof library === 'object') {
        const name = library.module ?? (library.group && library.name && `${library.group}:${library.name}`);
        if (!name) throw new Error(`the library ${JSON.stringify(alias)} needs a module, or a group and a name`);
        return dependency(name, library.version);
      }
      const parts = library.split(':');
      return dependency(parts.slice(0, 2).join(':'), parts[2]);
    }),
    ...Object.values(plugins).map((plugin) => {
      const [id = '', stated] =
        typeof plugin === 'object' ? [plugin.id, versionText(plugin.version, versions)] : plugin.split(':');
      // Convention plugins, which the build itself supplies, are listed without a version.
      if (stated && stated !== 'unspecified') return dependency(pluginMarker(id), stated);
      return { ecosystem: 'java-gradle', name: id, skipReason: 'has no version: the build supplies it' };
    }),
  ];
}

export const versionCatalog: ManifestReader = {
  kind: 'libs.versions.toml',
  recognises: (fileName) => fileName.endsWith('versions.toml'),
  read,
};
