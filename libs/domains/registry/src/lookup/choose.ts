import type { Listing, Release } from '../upstream/listing.ts';
import { compareNumbers, releaseNumbers, type Requirement, type Versioning } from '../versioning/versioning.ts';

export interface Wish {
  /** As written: a version, a range, a channel or a commit. */
  requirement?: string;
  majorVersion?: number;
}

export interface Choice {
  requirement?: Requirement;
  /** Undefined when no release suits. */
  latest?: Release;
  inRange?: Release;
  /** Whether any release, sound or not, meets the requirement. */
  isMet: boolean;
}

/** A channel such as `next`, or a commit, stands for the version that it leads to. */
function readRequirement(versioning: Versioning, listing: Listing, text: string): Requirement | undefined {
  const channel = new Map(Object.entries(listing.channels ?? {})).get(text);
  if (text === 'latest' && !channel) return { pinned: false, admits: () => true };
  const isCommit = /^[\da-f]{40,64}$/i.test(text);
  const tagged = isCommit ? listing.releases.find(({ commit }) => commit === text.toLowerCase()) : undefined;
  return isCommit && !tagged ? undefined : versioning.requirement(channel ?? tagged?.version ?? text);
}

function isSound({ prerelease, withdrawn }: Release): boolean {
  return !prerelease && !withdrawn;
}

/** The highest sound release, within the publisher's `latest` if there is one; failing that, the least bad. */
function best(
  versioning: Versioning,
  releases: Release[],
  ceiling: string | undefined,
  suits: (version: string) => boolean,
): Release | undefined {
  function highest(test: (release: Release) => boolean): Release | undefined {
    return releases.find((release) => test(release) && suits(release.version));
  }
  function isWithinCeiling({ version }: Release): boolean {
    return !ceiling || versioning.compare(version, ceiling) <= 0;
  }

  return (
    highest((release) => isSound(release) && isWithinCeiling(release)) ??
    highest(isSound) ??
    // A pre-release is worth having only if it came after the withdrawn releases.
    highest((release) => !(release.prerelease && release.withdrawn) && isWithinCeiling(release)) ??
    highest((release) => !(release.prerelease && release.withdrawn)) ??
    highest(() => true)
  );
}

export function choose(versioning: Versioning, listing: Listing, wish: Wish): Choice {
  const requirement = wish.requirement ? readRequirement(versioning, listing, wish.requirement) : undefined;
  const floor = requirement?.floor;
  const current = requirement ? floor : wish.requirement;
  const relatives = versioning.family?.(listing.releases, current);
  // Where versions are all date stamps, or all of one flavour, that is the family.
  const releases = relatives && (relatives.length > 0 || current) ? relatives : listing.releases;
  const ceiling = listing.channels?.latest;

  function isOfMajor(version: string): boolean {
    return wish.majorVersion === undefined || releaseNumbers(version)[0] === wish.majorVersion;
  }
  function isNoDowngrade(version: string): boolean {
    return isOfMajor(version) && (!floor || versioning.compare(version, floor) >= 0);
  }
  function continuesPrerelease(version: string): boolean {
    return isNoDowngrade(version) && compareNumbers(releaseNumbers(version), releaseNumbers(floor ?? '')) === 0;
  }

  let latest = best(versioning, releases, ceiling, isNoDowngrade);
  // Someone on 4.0.0-beta.4 wants beta.5, not a nightly of 5.0.0.
  if (latest?.prerelease && floor && !versioning.isStable(floor)) {
    latest = best(versioning, releases, undefined, continuesPrerelease) ?? latest;
  }
  const admitted = requirement && best(versioning, releases, ceiling, requirement.admits);
  return {
    requirement,
    // A version above all published ones was made up, and the truth is more use than an echo.
    latest: latest ?? best(versioning, releases, ceiling, isOfMajor),
    inRange: requirement?.pinned ? undefined : admitted,
    isMet: admitted !== undefined,
  };
}

/** How far `latest` is ahead of `current`, if at all. */
export function updateType(versioning: Versioning, current: string, latest: string): string | undefined {
  if (versioning.compare(latest, current) <= 0) return undefined;
  const [from, to] = [releaseNumbers(current), releaseNumbers(latest)];
  const changed = to.findIndex((number, index) => number !== (from[index] ?? 0));
  if (versioning.floats && from.length < 3 && versioning.isStable(current) && (changed < 0 || changed >= from.length))
    return undefined;
  return ['major', 'minor'][changed] ?? 'patch';
}
