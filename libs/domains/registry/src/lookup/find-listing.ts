import { DevtoolsError } from '@devtools/platform/errors';
import type { Source } from '../ecosystems/ecosystem.ts';
import type { Dependency } from '../manifests/dependency.ts';
import type { Endpoint } from '../upstream/endpoint.ts';
import type { Listing } from '../upstream/listing.ts';
import { locate } from '../upstream/locate.ts';
import type { Upstreams } from '../upstream/upstreams.ts';

const MAX_NAME_LENGTH = 300;
const MAX_REQUIREMENT_LENGTH = 300;

export interface Found {
  endpoint: Endpoint;
  listing: Listing;
}

export interface LookUpContext {
  upstreams: Upstreams;
  signal: AbortSignal;
}

interface Search extends LookUpContext {
  /** Whether the listing should have dates and a description, where that takes a larger document. */
  dates: boolean;
}

function checkForm({ name, requirement = '' }: Dependency, source: Source): void {
  if (name.length > MAX_NAME_LENGTH || !source.namePattern.test(name)) {
    throw new DevtoolsError('invalid_argument', `not a valid name; write it like ${source.nameExample}`);
  }
  if (requirement.length > MAX_REQUIREMENT_LENGTH) {
    throw new DevtoolsError('invalid_argument', `its version is longer than ${MAX_REQUIREMENT_LENGTH} characters`);
  }
}

/**
 * Asks each registry in turn. A failure ends the search, since only "not here" makes it safe to tell the next registry
 * the name. A repository that has nothing but pre-releases is passed over for one with a release.
 */
export async function findListing(
  dependency: Dependency,
  source: Source,
  { upstreams, signal, dates }: Search,
): Promise<Found> {
  checkForm(dependency, source);
  const addresses = locate(dependency, source, upstreams.config);
  let prereleasesOnly: Found | undefined;

  for (const [index, address] of addresses.entries()) {
    // What a private registry has is its own, whatever a public package of that name offers.
    if (prereleasesOnly && address.isPublic) break;
    const endpoint = upstreams.open(dependency.ecosystem, address, signal);
    const hasLoginNext = addresses[index + 1]?.url === address.url;
    const listing = await source.list(endpoint, dependency, { dates }).catch((error: unknown) => {
      if (!hasLoginNext) throw error;
    });
    if (!listing || (listing.releases.length === 0 && !listing.unversioned)) continue;
    if (listing.releases.some(({ prerelease }) => !prerelease)) return { endpoint, listing };
    prereleasesOnly ??= { endpoint, listing };
  }

  if (prereleasesOnly) return prereleasesOnly;
  const hosts = new Set(addresses.map(({ url }) => new URL(url).host));
  throw new DevtoolsError('not_found', `not found on ${[...hosts].join(' or ')}`);
}
