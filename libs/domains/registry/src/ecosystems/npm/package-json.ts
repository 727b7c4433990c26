import { z } from 'zod';
import { type Dependency, type ManifestReader, readPlainQueries, takenFrom } from '../../manifests/dependency.ts';
import { tableOf } from '../../manifests/formats.ts';
import { parseNpmrc, registryFor } from './npmrc.ts';

const section = tableOf(z.string());
const sections = z.object({
  dependencies: section,
  devDependencies: section,
  optionalDependencies: section,
  peerDependencies: section,
});

/** Where a spec that is neither a range nor a tag leads. */
function originOf(spec: string): string | undefined {
  if (/^(?:file:|link:|portal:|[./]|~\/)|^[^:]*\.(?:tgz|tar|tar\.gz)$/.test(spec)) return 'a local path';
  if (/^(?:git|github:|gitlab:|bitbucket:|gist:).*[:/]|^[^:]+\//.test(spec)) return 'git';
  if (/^https?:/.test(spec)) return 'a URL';
  return /^[\w+-]+:/.exec(spec)?.[0];
}

export function npmDependency(name: string, spec = ''): Dependency {
  const [alias] = spec.startsWith('npm:') ? readPlainQueries('npm', [{ name: spec.slice(4), requirement: '' }]) : [];
  if (alias) return { ...alias, note: `installed as ${name}` };

  const origin = originOf(spec.trim());
  if (origin) return { ecosystem: 'npm', name, skipReason: takenFrom(origin) };
  return { ecosystem: 'npm', name, requirement: spec.trim() || undefined };
}

export const packageJson: ManifestReader = {
  kind: 'package.json',
  recognises: (fileName) => fileName.endsWith('package.json'),
  read(text, { npmrc = '' }) {
    const { peerDependencies, ...installed } = sections.parse(JSON.parse(text));
    const own = Object.values(installed).flatMap((table) => Object.entries(table));
    const names = new Set(own.map(([name]) => name));
    const peers = Object.entries(peerDependencies).filter(([name]) => !names.has(name));
    const settings = parseNpmrc(npmrc);

    return [...own, ...peers].map(([name, spec]) => {
      const dependency = npmDependency(name, spec);
      const registry = registryFor(dependency.name, settings);
      return registry ? { ...dependency, registries: [registry] } : dependency;
    });
  },
};
