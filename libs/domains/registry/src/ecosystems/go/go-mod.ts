import type { Dependency, ManifestReader } from '../../manifests/dependency.ts';
import { readDirectives } from './mod-file.ts';

function read(text: string): Dependency[] {
  const directives = readDirectives(text);
  if (!directives.some(({ verb }) => ['module', 'require'].includes(verb))) throw new Error('it has no module line');
  // Keyed by `path`, or by `path version` when only that version is replaced.
  const replacements = new Map(
    directives
      .filter(({ verb }) => verb === 'replace')
      .map(({ words }) => [words.slice(0, words.indexOf('=>')).join(' '), words.slice(words.indexOf('=>') + 1)]),
  );

  return directives
    .filter(({ verb }) => verb === 'require')
    .map(({ words: [name = '', requirement] }) => {
      const [target, version] = replacements.get(`${name} ${requirement}`) ??
        replacements.get(name) ?? [name, requirement];
      if (target === name) return { ecosystem: 'go', name, requirement: version };
      return { ecosystem: 'go', name, requirement, skipReason: `replaced by ${target}` };
    });
}

export const goMod: ManifestReader = { kind: 'go.mod', recognises: (fileName) => fileName.endsWith('go.mod'), read };
