import { z } from 'zod';
import { type Dependency, type ManifestReader, readPlainQueries, takenFrom } from '../../manifests/dependency.ts';
import { lenient, optionalText, tableOf } from '../../parsing/schemas.ts';
import { semverRequirement } from '../../versioning/semver.ts';
import { parseNpmrc, registryFor } from './npmrc.ts';

const section = tableOf(z.string());
const sections = z.object({
  dependencies: section,
  devDependencies: section,
  optionalDependencies: section,
  peerDependencies: section,
});
const overrides = lenient(tableOf(optionalText));
const overriding = z.object({ overrides, resolutions: overrides, pnpm: lenient(z.object({ overrides })) });

/** Where a spec that is neither a range nor a tag leads. */
function originOf(spec: string): string | undefined {
  if (/^(?:file:|link:|portal:|[./]|~\/)|^[^:]*\.(?:tgz|tar|tar\.gz)$/.test(spec)) return 'a local path';
  if (/^(?:git|github:|gitlab:|bitbucket:|gist:).*[:/]|^[^:]+\//.test(spec)) return 'git';
  if (/^https?:/.test(spec)) return 'a URL';
  return /^[\w+-]+:/.exec(spec)?.[0];
}

/** `npm:other@^2` installs another package; Yarn also writes `npm:^2` for the package itself. */
function fromNpmProtocol(name: string, target: string): Dependency {
  const isRange = /^[\d^~<>=*]/.test(target) && semverRequirement(target) !== undefined;
  const [alias] = isRange ? [] : readPlainQueries('npm', [{ name: target, requirement: '' }]);
  return alias ? { ...alias, note: `installed as ${name}` } : { ecosystem: 'npm', name, requirement: target };
}

/** The overrides of npm, Yarn and pnpm that take a package from elsewhere, by its name. */
function redirectionsIn(json: unknown): Map<string, string> {
  const file = overriding.parse(json);
  const redirections = new Map<string, string>();
  for (const [selector, spec = ''] of Object.entries({
    ...file.overrides,
    ...file.resolutions,
    ...file.pnpm?.overrides,
  })) {
    const name = selector.replace(/^\*\*\//, '').replace(/(?<=.)@.*/, '');
    // A patch is applied to the registry's package.
    if (originOf(spec) && !/^(?:npm|patch):/.test(spec)) redirections.set(name, spec);
  }
  return redirections;
}

export function npmDependency(name: string, spec = ''): Dependency {
  if (spec.startsWith('npm:')) return fromNpmProtocol(name, spec.slice('npm:'.length));
  const origin = originOf(spec.trim());
  if (origin) return { ecosystem: 'npm', name, skipReason: takenFrom(origin) };
  return { ecosystem: 'npm', name, requirement: spec.trim() || undefined };
}

export const packageJson: ManifestReader = {
  kind: 'package.json',
  recognises: (fileName) => fileName.endsWith('package.json'),
  read(text, { npmrc = '' }) {
    const json: unknown = JSON.parse(text);
    const { peerDependencies, ...installed } = sections.parse(json);
    const redirections = redirectionsIn(json);
    const own = Object.values(installed).flatMap((table) => Object.entries(table));
    const names = new Set(own.map(([name]) => name));
    const peers = Object.entries(peerDependencies).filter(([name]) => !names.has(name));
    const settings = parseNpmrc(npmrc);

    return [...own, ...peers].map(([name, spec]) => {
      const dependency = npmDependency(name, redirections.get(name) ?? spec);
      const registry = registryFor(dependency.name, settings);
      return registry ? { ...dependency, registries: [registry] } : dependency;
    });
  },
};
