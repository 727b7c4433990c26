import { checkResolved, type Dependency, type ManifestReader, unresolved } from '../../manifests/dependency.ts';
import { expand, withoutComments } from '../../manifests/source-text.ts';
import { pattern, valueOf } from './pattern.ts';
import { pluginMarker } from './plugin.ts';
import { repositoriesIn } from './repositories.ts';

const ASSIGNMENT = pattern`\b(\w+)(?:Q\]|\s*:\s*String)?\s*(?:[=:]|by extra\()\s*Q(TEXT+)Q|\bset\(\s*Q(\w+)Q\s*,\s*Q(TEXT+)Q`;
const COORDINATES = pattern`Q([a-zA-Z$][\w.$\{\}-]*):([\w$][\w.$\{\}-]*)(?::((?:\$\{[^{}\n]*\}|(?!\$\{)[^"'\n:@])*))?(?:[:@][\w@.-]+)?Q(?:\s*\+\s*([\w.]+))?`;
const POSITIONAL_PARTS = pattern`\(\s*Q([a-z]\w*\.[\w.-]+)Q\s*,\s*Q([\w.-]+)Q\s*,\s*(?:Q(TEXT+)Q|([\w.]+))`;
/** A version that follows its coordinates in a block, as in `("g:a") { version { strictly("1.2") } }`. */
const VERSION_BLOCK = pattern`Q([\w.-]+:[\w.-]+)Q[\s)]*\{\s*version\s*\{\s*(?:strictly|require|prefer)[\s(]*Q(TEXT+)Q`;
const NAMED_PARTS = pattern`\bgroup\s*[:=]\s*Q(TEXT+)Q\s*,\s*name\s*[:=]\s*Q(TEXT+)Q(?:\s*,\s*version\s*[:=]\s*(?:Q(TEXT+)Q|([\w.]+)))?`;
const PLUGIN = pattern`\b(id|kotlin)[\s(]*Q(TEXT+)Q[\s).]*version[\s(]*(?:Q(TEXT+)Q|([\w.]+))`;
const CONFIGURATION =
  /\b(?:\w*(?:[iI]mplementation|(?:[cC]ompile|[rR]untime|[dD]evelopment)Only|[aA]nnotationProcessor|Api)|api|classpath|(?:kapt|ksp)\w*)/;
const LONGEST_CONFIGURATION = 80;
const CONFIGURED = new RegExp(String.raw`${CONFIGURATION.source}[\s(]+(?:\w*[pP]latform\()?$`);
const BY_REFERENCE = new RegExp(
  String.raw`${CONFIGURATION.source}[ (]+(?:\w*[pP]latform\()?(\w+(?:\.\w+)+|\w+(?=\)? *$))`,
  'gm',
);

type Declaration = [name: string, version: string | undefined];

function pluginsOf(code: string): Declaration[] {
  return [...code.matchAll(PLUGIN)].map(([, kind, id = '', quoted, variable]) => [
    pluginMarker(kind === 'kotlin' ? `org.jetbrains.kotlin.${id}` : id),
    valueOf(quoted, variable),
  ]);
}

function librariesOf(code: string): Declaration[] {
  function followsConfiguration(index: number): boolean {
    return CONFIGURED.test(code.slice(Math.max(index - LONGEST_CONFIGURATION, 0), index));
  }
  // Any string may hold a colon, so a doubtful one counts only where a dependency is expected.
  function isDependency({ 1: group = '', 3: version = '', 4: variable, index }: RegExpExecArray): boolean {
    const hasVersion = /^[\d$[(+]|^latest/.test(version) || variable !== undefined;
    return (hasVersion && group.includes('.')) || /^\d+\.\d/.test(version) || followsConfiguration(index);
  }

  const blockVersions = new Map([...code.matchAll(VERSION_BLOCK)].map(([, name, version]) => [name, version]));
  return [
    ...[...code.matchAll(COORDINATES)].filter(isDependency),
    ...[...code.matchAll(POSITIONAL_PARTS)].filter(({ index }) => followsConfiguration(index + 1)),
    ...code.matchAll(NAMED_PARTS),
  ].map(([, group, artifact, quoted, variable]) => {
    const name = `${group}:${artifact}`;
    return [name, valueOf(quoted, variable) ?? blockVersions.get(name)];
  });
}

function referencesOf(code: string, variables: ReadonlyMap<string, string>): Dependency[] {
  return [...code.matchAll(BY_REFERENCE)]
    .map(([, name = '']) => name)
    .filter((name) => !name.startsWith('projects.') && !variables.has(name.split('.').at(-1) ?? ''))
    .map((name) => ({
      ecosystem: 'java-gradle',
      name,
      skipReason: name.startsWith('libs.') ? 'set in libs.versions.toml: check that file' : unresolved(name),
    }));
}

function read(text: string): Dependency[] {
  const code = withoutComments(text, 'c');
  const variables = new Map(
    [...code.matchAll(ASSIGNMENT)].map((found) => [found[1] ?? found[3] ?? '', found[2] ?? found[4] ?? '']),
  );
  // `rootProject.ext.okhttp` and `property("okhttp")` both go by their last word.
  function fill(value: string): string {
    return expand(value, /\$\{[^{}]*?\b(\w+)[^\w{}]*\}|\$(?:\w+\.)*([a-zA-Z]\w*)/g, (braced, bare) =>
      variables.get(braced ?? bare),
    );
  }

  const registries = [...new Set(repositoriesIn(code).map(fill))].filter((url) =>
    /^(?!file:)\w+:|^\$(?!\{?[\w.]*Dir\b)/.test(url),
  );
  const hasPublicRepository = /\b(?:mavenCentral|google|gradlePluginPortal|jcenter)\s*[({]/.test(code);
  const declared = [...pluginsOf(code), ...librariesOf(code)].map(([name, version]) =>
    checkResolved({
      ecosystem: 'java-gradle',
      name: fill(name),
      ...(version ? { requirement: fill(version) } : { note: 'a platform or plugin sets its version' }),
      ...(registries.length > 0 && { registries, fallsBack: hasPublicRepository || name.endsWith('.gradle.plugin') }),
    }),
  );
  return [...declared, ...referencesOf(code, variables)];
}

export const buildScript: ManifestReader = {
  kind: 'build.gradle(.kts)',
  recognises: (fileName) => /\.gradle(?:\.kts)?$/.test(fileName),
  read,
};
