import { z } from 'zod';
import { checkResolved, type Dependency, type ManifestReader, takenFrom } from '../../manifests/dependency.ts';
import { expand } from '../../manifests/source-text.ts';
import { parseXml } from '../../parsing/parsers.ts';
import { lenient, listOf, optionalText } from '../../parsing/schemas.ts';

const artifact = z.object({
  groupId: optionalText,
  artifactId: z.string(),
  version: optionalText,
  scope: optionalText,
  relativePath: optionalText,
});
const dependencies = lenient(z.object({ dependency: listOf(artifact) }).transform((list) => list.dependency));
const plugins = lenient(
  z.object({ plugin: listOf(artifact.extend({ dependencies })) }).transform((list) => list.plugin),
);
const extensions = lenient(z.object({ extension: listOf(artifact) }).transform((list) => list.extension));
const repository = z.object({
  id: optionalText,
  url: z.string(),
  releases: lenient(z.object({ enabled: optionalText })),
});
const section = z.object({
  properties: lenient(z.record(z.string(), optionalText)),
  dependencies,
  dependencyManagement: lenient(z.object({ dependencies })),
  build: lenient(z.object({ plugins, extensions, pluginManagement: lenient(z.object({ plugins })) })),
  repositories: lenient(z.object({ repository: listOf(repository) })),
  pluginRepositories: lenient(z.object({ pluginRepository: listOf(repository) })),
});
const schema = z.object({
  project: section.extend({
    groupId: optionalText,
    artifactId: optionalText,
    version: optionalText,
    parent: lenient(artifact),
    profiles: lenient(z.object({ profile: listOf(section) })),
  }),
});

type Artifact = z.infer<typeof artifact>;
type Section = z.infer<typeof section>;
type Project = z.infer<typeof schema>['project'];

const OWN_VERSION = /^\$\{(?:project\.|pom\.)?version\}$|^\$\{revision\}/;

function propertiesOf(
  { groupId, artifactId, version, parent, properties }: Project,
  profile: Section,
): Map<string, string | undefined> {
  return new Map(
    Object.entries({
      'project.groupId': groupId ?? parent?.groupId,
      'project.artifactId': artifactId,
      'project.version': version ?? parent?.version,
      'project.parent.groupId': parent?.groupId,
      'project.parent.version': parent?.version,
      ...properties,
      ...profile.properties,
    }),
  );
}

function artifactsOf({ dependencies, dependencyManagement, build }: Section): Artifact[] {
  const allPlugins = [...(build?.plugins ?? []), ...(build?.pluginManagement?.plugins ?? [])];
  return [
    ...(dependencyManagement?.dependencies ?? []),
    ...(dependencies ?? []),
    ...(build?.extensions ?? []),
    ...allPlugins.map((plugin) => ({ ...plugin, groupId: plugin.groupId ?? 'org.apache.maven.plugins' })),
    ...allPlugins.flatMap((plugin) => plugin.dependencies ?? []),
  ];
}

function repositoriesOf({ repositories, pluginRepositories }: Section): string[] {
  return [...(repositories?.repository ?? []), ...(pluginRepositories?.pluginRepository ?? [])]
    .filter(({ url, releases }) => releases?.enabled !== 'false' && !url.startsWith('file:'))
    .map(({ url }) => url);
}

/** A parent may lend its group and version from a repository too, so it counts only if it shows that it lies beside. */
function mayLieBeside({ version = '', relativePath }: Artifact): boolean {
  return relativePath !== undefined || version.endsWith('-SNAPSHOT');
}

function readSection(project: Project, part: Section): Dependency[] {
  const properties = propertiesOf(project, part);
  function fill(text: string): string {
    return expand(text, /\$\{([^{}]+)\}/g, (key) => properties.get(key));
  }

  function isOfThisBuild(item: Artifact): boolean {
    const { groupId, version = '' } = item;
    if (OWN_VERSION.test(version)) return true;
    const isSibling = fill(`${groupId}:${version}`) === fill('${project.groupId}:${project.version}');
    return isSibling && (item !== project.parent || mayLieBeside(item));
  }

  const registries = [...new Set([...repositoriesOf(project), ...repositoriesOf(part)].map(fill))];
  // A repository with Central's id takes its place.
  const fallsBack = !project.repositories?.repository.some(({ id }) => id === 'central');
  const parents = part === project && project.parent ? [project.parent] : [];
  return [...parents, ...artifactsOf(part)].map((item) => {
    const { groupId = '', artifactId, version, scope } = item;
    const named = { ecosystem: 'java-maven', name: fill(`${groupId}:${artifactId}`) };
    if (scope === 'system') return { ...named, skipReason: takenFrom('a local path') };
    if (isOfThisBuild(item)) return { ...named, skipReason: takenFrom('this build') };
    const stated = version ? { requirement: fill(version) } : { note: 'a parent or BOM sets its version' };
    return checkResolved({ ...named, ...stated, ...(registries.length > 0 && { registries, fallsBack }) });
  });
}

function read(text: string): Dependency[] {
  const { project } = schema.parse(parseXml(text));
  const all = [project, ...(project.profiles?.profile ?? [])].flatMap((part) => readSection(project, part));
  const managed = new Set(
    all.filter(({ requirement, skipReason }) => requirement ?? skipReason).map(({ name }) => name),
  );
  return all.filter(({ name, requirement, skipReason }) => requirement ?? skipReason ?? !managed.has(name));
}

export const pom: ManifestReader = {
  kind: 'pom.xml',
  recognises: (fileName) => /pom.*\.xml$|\.pom$/.test(fileName),
  read,
};
