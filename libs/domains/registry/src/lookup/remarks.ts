import { type Dependency, unresolved } from '../manifests/dependency.ts';
import type { Listing, Release } from '../upstream/listing.ts';
import type { Versioning } from '../versioning/versioning.ts';
import type { Choice } from './choose.ts';
import type { CooledChoice } from './cooldown.ts';
import type { Found } from './find-listing.ts';

function withdrawal({ version, withdrawn }: Release): string {
  return `${version} is ${withdrawn}`;
}

/** Speaks of the package, of the version on offer, or of the one that an install would take. */
export function deprecationOf(
  versioning: Versioning,
  listing: Listing,
  { requirement, latest, inRange }: Choice,
): string | undefined {
  if (listing.deprecated) return `the package is ${listing.deprecated}`;
  const pinned = requirement?.pinned ? requirement.floor : undefined;
  const installed = pinned
    ? listing.releases.find(({ version, withdrawn }) => withdrawn && versioning.compare(version, pinned) === 0)
    : inRange;
  // A package that has moved or been absorbed often says so in its last version alone.
  const last = listing.releases.find(({ version }) => version === listing.channels?.latest);
  const withdrawn = [latest, installed, last].find((release) => release?.withdrawn);
  return withdrawn && withdrawal(withdrawn);
}

export function notesOn(dependency: Dependency, { requirement, latest, isMet, tooNew }: CooledChoice): string[] {
  return [
    dependency.note,
    latest?.prerelease && `${latest.version} is a pre-release`,
    dependency.requirement && !requirement ? unresolved(`${dependency.requirement} to a version`) : undefined,
    requirement && !isMet && `no published version matches ${dependency.requirement}`,
    tooNew &&
      (tooNew === latest
        ? `${tooNew.version} is within the cooldown`
        : `${tooNew.version} is held back by the cooldown`),
  ].filter((note) => typeof note === 'string');
}

export function listingNotes({ endpoint, listing }: Found): string[] {
  return [
    endpoint.servedStale && 'stale: the registry is not answering, so this is from an earlier look-up',
    listing.truncated && 'the list of versions was cut short, so newer ones may exist',
  ].filter((note) => typeof note === 'string');
}
