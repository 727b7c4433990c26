import { z } from 'zod';
import { parseXml } from '../../parsing/parsers.ts';
import { lenient, listOf, optionalText } from '../../parsing/schemas.ts';
import type { Format } from '../../upstream/format.ts';
import { type Details, type Listing, rankedVersions } from '../../upstream/listing.ts';
import type { Source } from '../ecosystem.ts';
import { versioning } from './versioning.ts';

const CENTRAL = 'https://repo.maven.apache.org/maven2/';
const GOOGLE = 'https://dl.google.com/android/maven2/';
const PLUGIN_PORTAL = 'https://plugins.gradle.org/m2/';
/** Other names for those three, and the public repositories that builds commonly add. */
const ALSO_PUBLIC = [
  'https://repo1.maven.org/maven2/',
  'https://dl.google.com/dl/android/maven2/',
  'https://maven.google.com/',
  'https://jcenter.bintray.com/',
  'https://jitpack.io/',
  'https://www.jitpack.io/',
  'https://repo.spring.io/milestone/',
  'https://repo.spring.io/snapshot/',
  'https://repo.spring.io/release/',
  'https://central.sonatype.com/repository/maven-snapshots/',
  'https://oss.sonatype.org/content/repositories/snapshots/',
  'https://s01.oss.sonatype.org/content/repositories/snapshots/',
];
const HOSTED_BY_GOOGLE =
  /^(?:androidx\.|com\.android[.:]|com\.google\.(?:android|firebase|gms|mlkit|ar|testing\.platform)[.:])/;

const metadataSchema = z.object({
  metadata: z.object({ versioning: lenient(z.object({ versions: z.object({ version: listOf(z.string()) }) })) }),
});
const pomSchema = z.object({
  project: z.object({
    description: optionalText,
    url: optionalText,
    licenses: lenient(z.object({ license: listOf(z.object({ name: z.string() })) })),
    scm: lenient(z.object({ url: optionalText })),
  }),
});

/** `<latest>` and `<release>` name whatever was uploaded last, so only the list counts. */
const metadata: Format<Listing> = {
  id: 'maven-metadata',
  parse(text) {
    const versions = metadataSchema.parse(parseXml(text)).metadata.versioning?.versions.version ?? [];
    return { releases: rankedVersions(versioning, versions) };
  },
};

const pom: Format<Details> = {
  id: 'maven-pom',
  parse(text, headers) {
    const project = pomSchema.safeParse(parseXml(text)).data?.project;
    const modified = Date.parse(headers['last-modified'] ?? '');
    return {
      description: project?.description,
      license: project?.licenses?.license.map(({ name }) => name).join(', '),
      homepage: project?.url,
      repository: project?.scm?.url,
      publishedAt: Number.isNaN(modified) ? undefined : new Date(modified).toISOString(),
    };
  },
};

function folderOf(name: string): string {
  const [group = '', artifact] = name.split(':');
  return `${group.replaceAll('.', '/')}/${artifact}`;
}

function pomPath(name: string, version: string): string {
  return `${folderOf(name)}/${version}/${name.split(':')[1]}-${version}.pom`;
}

function likelyHomes(name: string): string[] {
  if (HOSTED_BY_GOOGLE.test(name)) return [GOOGLE, CENTRAL];
  if (name.startsWith('com.google.') && !name.endsWith('.plugin')) return [CENTRAL, GOOGLE];
  return /\.gradle\.plugin$|^gradle\.plugin\./.test(name) ? [PLUGIN_PORTAL, CENTRAL] : [CENTRAL];
}

export const source: Source = {
  namePattern: /^\w[\w-]*(?:\.[\w-]+)*:\w[\w.-]*$/,
  nameExample: 'group:artifact',
  publicUrls: [CENTRAL, GOOGLE, PLUGIN_PORTAL, ...ALSO_PUBLIC],
  configuredUrls: (name, { settings }) =>
    settings.MAVEN_REPOSITORIES.length > 0 ? settings.MAVEN_REPOSITORIES : likelyHomes(name),
  formats: [metadata],
  list: (endpoint, { name }) => endpoint.read(`${folderOf(name)}/maven-metadata.xml`, metadata),
  publishedAt: async (endpoint, name, version) => (await endpoint.read(pomPath(name, version), pom))?.publishedAt,
  details: (endpoint, name, version) => endpoint.read(pomPath(name, version), pom),
};
