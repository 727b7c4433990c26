import type { Listing, Release } from '../upstream/listing.ts';
import type { Choice } from './choose.ts';

/** Dates that cost a request each are asked for this many times at most. */
const MAX_ROUNDS = 20;

export interface Cooldown {
  /** Releases published after this moment, in milliseconds, are held back. */
  cutoff: number;
  choose(listing: Listing): Choice;
  publishedAt(release: Release): Promise<string | undefined>;
}

export interface CooledChoice extends Choice {
  /** The newest release, when it is within the cooldown. It is also `latest` if nothing as good is older. */
  tooNew?: Release;
}

function isWorse(release: Release, than: Release): boolean {
  return Boolean((release.prerelease && !than.prerelease) || (release.withdrawn && !than.withdrawn));
}

/** Chooses again by version among the releases that are old enough, so that a backport or a nightly never stands in. */
export async function chooseWithCooldown(listing: Listing, cooldown: Cooldown): Promise<CooledChoice> {
  const first = cooldown.choose(listing);
  const current = first.requirement?.floor;
  function isTooNew({ version }: Release, publishedAt: string | undefined): boolean {
    return version !== current && Date.parse(publishedAt ?? '') > cooldown.cutoff;
  }

  const held = new Set(listing.releases.filter((release) => isTooNew(release, release.publishedAt)));
  let choice = first;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = held.size;
    choice = cooldown.choose({ ...listing, releases: listing.releases.filter((release) => !held.has(release)) });
    for (const release of [choice.latest, choice.inRange]) {
      if (release && isTooNew(release, await cooldown.publishedAt(release))) held.add(release);
    }
    if (held.size === before) break;
  }

  const tooNew = first.latest && held.has(first.latest) ? first.latest : undefined;
  const hasStandIn = choice.latest && first.latest && !isWorse(choice.latest, first.latest);
  return {
    ...first,
    latest: hasStandIn ? choice.latest : first.latest,
    inRange: choice.inRange ?? first.inRange,
    tooNew,
  };
}
