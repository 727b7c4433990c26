import type { Dependency, ManifestReader } from '../../manifests/dependency.ts';
import { readDirectives } from './mod-file.ts';

function read(text: string): Dependency[] {
  const directives = readDirectives(text);
  if (!directives.some(({ verb }) => ['module', 'require'].includes(verb))) throw new Error('it has no module line');
  const replacements = directives.filter(({ verb }) => verb === 'replace').map(({ words }) => words);

  return directives
    .filter(({ verb }) => verb === 'require')
    .map(({ words: [name = '', requirement] }) => {
      const replacement = replacements.find(([path, next]) => path === name && (next === '=>' || next === requirement));
      const [target, version] = replacement?.slice(replacement.indexOf('=>') + 1) ?? [name, requirement];
      if (target === name) return { ecosystem: 'go', name, requirement: version };
      return { ecosystem: 'go', name, requirement, skipReason: `replaced by ${target}` };
    });
}

export const goMod: ManifestReader = { kind: 'go.mod', recognises: (fileName) => fileName.endsWith('go.mod'), read };
