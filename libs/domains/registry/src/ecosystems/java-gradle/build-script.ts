import { checkResolved, type Dependency, type ManifestReader, unresolved } from '../../manifests/dependency.ts';
import { expand, withoutComments } from '../../manifests/source-text.ts';
import { pluginMarker } from './plugin.ts';

/** A build script is a program, so these patterns read its usual forms. `Q` stands for either kind of quote. */
function pattern(source: TemplateStringsArray): RegExp {
  return new RegExp(source.raw.join('').replaceAll('Q', `["']`).replaceAll('TEXT', `[^"'\\n]`), 'gm');
}

const ASSIGNMENT = pattern`\b(\w+)(?:Q\]|\s*:\s*String)?\s*(?:[=:]|by extra\()\s*Q(TEXT+)Q|\bset\(\s*Q(\w+)Q\s*,\s*Q(TEXT+)Q`;
const COORDINATES = pattern`Q([a-zA-Z$][\w.$\{\}-]*):([\w$][\w.$\{\}-]*)(?::((?:\$\{[^}\n]*\}|[^"'\n:@])*))?(?:[:@][\w@.-]+)?Q(?:\s*\+\s*([\w.]+))?`;
const NAMED_PARTS = pattern`\bgroup\s*[:=]\s*Q(TEXT+)Q\s*,\s*name\s*[:=]\s*Q(TEXT+)Q(?:\s*,\s*version\s*[:=]\s*(?:Q(TEXT+)Q|([\w.]+)))?`;
const PLUGIN = pattern`\b(id|kotlin)\s*\(?\s*Q(TEXT+)Q\s*\)?[ \t.]*version\s*\(?\s*(?:Q(TEXT+)Q|([\w.]+))`;
const REPOSITORY = pattern`\bmaven\s*(?:\(|\{[^{}]*?(?:\{[^{}]*\}[^{}]*?)?\b(?:url|setUrl)\b)[\s=(]*(?:url\s*=\s*)?(?:uri\s*\(\s*)?(?:Q(TEXT+)Q|([\w.]+))`;
const CONFIGURATION =
  /\b(?:\w*(?:[iI]mplementation|[cC]ompileOnly|[rR]untimeOnly|[aA]nnotationProcessor|Api)|api|classpath|(?:kapt|ksp)\w*)/;
const CONFIGURED = new RegExp(String.raw`${CONFIGURATION.source}[\s(]+(?:\w*[pP]latform\()?$`);
const BY_REFERENCE = new RegExp(
  String.raw`${CONFIGURATION.source}[ (]+(?:\w*[pP]latform\()?(\w+(?:\.\w+)+|\w+(?=\)? *$))`,
  'gm',
);

/** A version is a quoted string or the name of a variable. */
function versionOf(quoted: string | undefined, variable: string | undefined): string | undefined {
  return variable ? `${quoted ?? ''}\${${variable}}` : quoted;
}

function declarationsOf(code: string): [name: string, version: string | undefined][] {
  const coordinates = [...code.matchAll(COORDINATES)].filter(({ 1: group = '', 3: version, 4: variable, index }) => {
    // Any string may hold a colon, so a doubtful one counts only where a dependency is expected.
    const isPlain = (/^[\d$[(+]|^latest/.test(version ?? '') || variable !== undefined) && group.includes('.');
    return isPlain || CONFIGURED.test(code.slice(Math.max(index - 80, 0), index)) || /^\d+\.\d/.test(version ?? '');
  });
  return [
    ...[...code.matchAll(PLUGIN)].map(([, kind, id = '', quoted, variable]): [string, string | undefined] => [
      pluginMarker(kind === 'kotlin' ? `org.jetbrains.kotlin.${id}` : id),
      versionOf(quoted, variable),
    ]),
    ...[...coordinates, ...code.matchAll(NAMED_PARTS)].map(
      ([, group, artifact, quoted, variable]): [string, string | undefined] => [
        `${group}:${artifact}`,
        versionOf(quoted, variable),
      ],
    ),
  ];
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
    return expand(value, /\$\{[^{}]*?(\w+)[^\w{}]*\}|\$(?:\w+\.)*([a-zA-Z]\w*)/g, (braced, bare) =>
      variables.get(braced ?? bare),
    );
  }

  // A `publishing` block names where the build's own artifacts go.
  const registries = [...code.replace(/^publishing\s*\{[^]*?^\}/m, '').matchAll(REPOSITORY)]
    .map(([, quoted, variable]) => fill(versionOf(quoted, variable) ?? ''))
    .filter((url) => /^(?!file:)\w+:|^\$(?!\{?[\w.]*Dir\b)/.test(url));
  const hasPublicRepository = /\b(?:mavenCentral|google|gradlePluginPortal|jcenter)\s*[({]/.test(code);
  const declared = declarationsOf(code).map(([name, version]) =>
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
