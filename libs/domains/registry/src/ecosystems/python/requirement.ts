import { type Dependency, takenFrom } from '../../manifests/dependency.ts';

const PEP_508 = /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(@.*|[(<>=!~^][^;]*)?(?:;.*)?$/i;
const ARCHIVE = /\.(?:whl|zip|tar\.gz|tgz)$/i;

function originOf(location: string): string {
  if (/\b(?:git|hg|svn|bzr)\+/.test(location)) return 'version control';
  return /https?:/.test(location) ? 'a URL' : 'a local path';
}

/** Reads `name[extras] >=1.0 ; marker`, `name @ URL`, or a bare URL or path. */
export function readRequirement(line: string): Dependency {
  const [, name, specifier = ''] = PEP_508.exec(line) ?? [];
  if (name && !ARCHIVE.test(name)) {
    if (specifier.startsWith('@')) return { ecosystem: 'python', name, skipReason: takenFrom(originOf(specifier)) };
    return { ecosystem: 'python', name, requirement: specifier.replaceAll(/[()]/g, '').trim() || undefined };
  }

  const isLocation = /[/\\]|^\./.test(line) || ARCHIVE.test(line);
  return {
    ecosystem: 'python',
    name: /[#&]egg=([\w.-]+)/.exec(line)?.[1] ?? line.replace(/\/\/[^/]*@/, '//'),
    skipReason: isLocation ? takenFrom(originOf(line)) : 'not a requirement',
  };
}

/** An index that replaces the default one, and those to ask before it. */
export function indexes(main: string | undefined, extras: string[]): Pick<Dependency, 'registries' | 'fallsBack'> {
  if (main) return { registries: [...extras, main] };
  return extras.length > 0 ? { registries: extras, fallsBack: true } : {};
}
