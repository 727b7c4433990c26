import type { Listing } from '../upstream/listing.ts';
import type { Versioning } from '../versioning/versioning.ts';
import { type Choice, choose, type Wish } from './choose.ts';

const MAX_WISHES_PER_LISTING = 16;

/** The cache hands out one object for as long as a listing is current, so its choices live exactly as long. */
const choices = new WeakMap<Listing, { versioning: Versioning; wish: Wish; choice: Choice }[]>();

/** Finding the newest version in an old range means testing every version above it. */
export function chooseOnce(versioning: Versioning, listing: Listing, wish: Wish): Choice {
  const earlier = choices.get(listing) ?? [];
  const same = earlier.find(({ versioning: rules, wish: { requirement, majorVersion } }) => {
    return rules === versioning && requirement === wish.requirement && majorVersion === wish.majorVersion;
  });
  if (same) return same.choice;

  const choice = choose(versioning, listing, wish);
  choices.set(listing, [{ versioning, wish, choice }, ...earlier].slice(0, MAX_WISHES_PER_LISTING));
  return choice;
}
