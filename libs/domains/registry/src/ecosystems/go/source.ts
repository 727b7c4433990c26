import { DevtoolsError } from '@devtools/platform/errors';
import { z } from 'zod';
import type { Dependency } from '../../manifests/dependency.ts';
import { optionalText } from '../../parsing/schemas.ts';
import type { Endpoint } from '../../upstream/endpoint.ts';
import type { Format } from '../../upstream/format.ts';
import { type Listing, ranked, rankedVersions, type Release, withReason } from '../../upstream/listing.ts';
import { releaseNumbers } from '../../versioning/versioning.ts';
import type { Source } from '../ecosystem.ts';
import { readModuleStatus } from './module-status.ts';
import { isPseudoVersion, versioning } from './versioning.ts';

const MAJOR_SUFFIX = /(?:\/|(?<=^gopkg\.in\/.*)\.)v(\d+)$/;
const MAX_PROBES_AT_ONCE = 64;

const versionList: Format<Release[]> = {
  id: 'go-list',
  parse: (text) => rankedVersions(versioning, text.match(/^v\S+/gm) ?? []),
};
const info = z.object({ Version: z.string(), Time: optionalText });
const versionInfo: Format<z.infer<typeof info>> = { id: 'go-info', parse: (text) => info.parse(JSON.parse(text)) };
const modFile = { id: 'go-mod', parse: readModuleStatus };

/** Proxies may sit on disks that ignore letter case, so `Acme` is written `!acme`. */
function escape(text: string): string {
  return text.replaceAll(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
}

function isIncompatible({ version }: Release): boolean {
  return version.endsWith('+incompatible');
}

/** Some proxies list every major under every path. */
async function taggedReleases(endpoint: Endpoint, path: string): Promise<Release[] | undefined> {
  const major = MAJOR_SUFFIX.exec(path)?.[1];
  const releases = await endpoint.read(`${escape(path)}/@v/list`, versionList);
  return releases?.filter((release) => {
    const [own = 0] = releaseNumbers(release.version);
    if (isPseudoVersion(release.version)) return false;
    return major ? own === Number(major) : own < 2 || isIncompatible(release);
  });
}

async function list(
  endpoint: Endpoint,
  { name, requirement = '' }: Pick<Dependency, 'name' | 'requirement'>,
): Promise<Listing | undefined> {
  let releases = await taggedReleases(endpoint, name);
  if (!releases) return undefined;
  if (releases.length === 0) {
    const head = await endpoint.read(`${escape(name)}/@latest`, versionInfo);
    releases = head ? [{ version: head.Version }] : [];
  }

  // Go reads retractions from the latest version, and passes over `+incompatible` ones once that has a real go.mod.
  const compatible = releases.filter((release) => !isIncompatible(release));
  const newest = compatible.find(({ prerelease }) => !prerelease) ?? compatible[0];
  const status = newest && (await endpoint.read(`${escape(name)}/@v/${escape(newest.version)}.mod`, modFile));
  const eligible = status?.isWritten && !requirement.endsWith('+incompatible') ? compatible : releases;
  // A commit after the last tag is in no list, yet moving to that tag would be a downgrade.
  const inUse = isPseudoVersion(requirement) ? [{ version: requirement }] : [];

  const marked = [...eligible, ...inUse].map((release) => {
    const retraction = status?.retractions.find(({ low, high }) => {
      return versioning.compare(low, release.version) <= 0 && versioning.compare(release.version, high) <= 0;
    });
    return retraction ? { ...release, withdrawn: withReason('retracted', retraction.reason) } : release;
  });
  return { releases: ranked(versioning, marked), deprecated: status?.deprecated };
}

/** Each major from 2 is a module of its own, at another path. */
async function newestMajor(endpoint: Endpoint, name: string, latest: Release): Promise<string | undefined> {
  const stem = name.replace(MAJOR_SUFFIX, '') + (name.startsWith('gopkg.in/') ? '.v' : '/v');
  const first = Math.max(releaseNumbers(latest.version)[0] ?? 0, name.startsWith('gopkg.in/') ? 0 : 1) + 1;
  let found: string | undefined;
  // Most modules have no next major and a few have dozens, so each round asks about twice as many.
  for (let count = 1; count <= MAX_PROBES_AT_ONCE; count *= 2) {
    const paths = Array.from({ length: count }, (_, index) => `${stem}${first + count - 1 + index}`);
    const lists = await Promise.all(paths.map((path) => taggedReleases(endpoint, path)));
    found = paths.findLast((_, index) => lists[index]?.some(({ prerelease }) => !prerelease)) ?? found;
    if (!lists.at(-1)?.length) break;
  }

  const listing = found ? await list(endpoint, { name: found }) : undefined;
  const newest = listing?.releases.find(({ prerelease, withdrawn }) => !prerelease && !withdrawn);
  return newest && `${found}@${newest.version}`;
}

export const source: Source = {
  namePattern: /^[a-z\d][\w.-]*(?:\/[\w~-][\w.~+-]*)*$/i,
  nameExample: 'github.com/spf13/cobra',
  publicUrls: ['https://proxy.golang.org/'],
  configuredUrls(name, config) {
    const { GOPROXY } = config.settings;
    const proxies = GOPROXY.filter((proxy) => proxy.startsWith('http'));
    // With `direct`, `off` or a folder alone, the operator has ruled the public proxy out.
    if (proxies.length === 0 && GOPROXY.length > 0)
      throw new DevtoolsError('failed_precondition', 'GOPROXY names no HTTP proxy');
    // GOPROXY often names a public mirror, so only an entry under `registries:` shows that a proxy is the operator's own.
    return config.isPrivate(name) ? proxies.filter((proxy) => config.entryFor(proxy)) : proxies;
  },
  formats: [],
  list,
  async publishedAt(endpoint, name, version) {
    return (await endpoint.read(`${escape(name)}/@v/${escape(version)}.info`, versionInfo))?.Time;
  },
  details: (endpoint, name) =>
    Promise.resolve(endpoint.address.isPublic ? { documentation: `https://pkg.go.dev/${name}` } : undefined),
  extras: async (endpoint, { name }, latest) => ({ nextMajor: await newestMajor(endpoint, name, latest) }),
};
