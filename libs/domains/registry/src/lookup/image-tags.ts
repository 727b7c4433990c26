import type { MessageInitShape } from '@bufbuild/protobuf';
import type { ListImageTagsRequest, ListImageTagsResponseSchema } from '@devtools/contracts/registry';
import { DevtoolsError } from '@devtools/platform/errors';
import { imageDependency } from '../ecosystems/docker/reference.ts';
import { repositoryOf, source } from '../ecosystems/docker/source.ts';
import { versioning } from '../ecosystems/docker/versioning.ts';
import type { Listing } from '../upstream/listing.ts';
import { releaseNumbers } from '../versioning/versioning.ts';
import { findListing, type LookUpContext } from './find-listing.ts';
import { atRegistry } from './questions.ts';
import { listingNotes } from './remarks.ts';

const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 100;

/** Matched by hand, since a caller's regular expression could run for ever. */
function matchesFilter(tag: string, filter: string): boolean {
  const text = `^${tag}$`;
  let position = 0;
  return filter
    .replaceAll('\\', '')
    .split(/\.?\*/)
    .every((part) => {
      const found = text.indexOf(part, position);
      position = found + part.length;
      return found >= 0;
    });
}

function pickTags(
  { releases, unversioned = [] }: Listing,
  current: string | undefined,
  request: ListImageTagsRequest,
): string[] {
  const { filters, majorVersion } = request;
  const ofMajor = releases.filter(
    ({ version }) => majorVersion === undefined || releaseNumbers(version)[0] === majorVersion,
  );
  const everything = [...ofMajor.map(({ version }) => version), ...unversioned];
  if (filters.length > 0) return everything.filter((tag) => filters.some((filter) => matchesFilter(tag, filter)));

  const family = versioning.family?.(ofMajor, current) ?? [];
  const stable = family.filter(({ prerelease }) => !prerelease);
  const wantsPrerelease = current !== undefined && versioning.isValid(current) && !versioning.isStable(current);
  if (family.length > 0) return (stable.length > 0 && !wantsPrerelease ? stable : family).map(({ version }) => version);
  return current ? unversioned.filter((tag) => tag === current) : everything;
}

export async function listImageTags(
  request: ListImageTagsRequest,
  context: LookUpContext,
): Promise<MessageInitShape<typeof ListImageTagsResponseSchema>> {
  const image = atRegistry(imageDependency(request.image), request.registryUrl);
  if (image.skipReason) throw new DevtoolsError('invalid_argument', image.skipReason);
  const found = await findListing(image, source, { ...context, dates: false });
  const repository = repositoryOf(found.endpoint, image);

  const limit = request.inspect ? 1 : Math.min(request.limit || DEFAULT_LIMIT, MAX_LIMIT);
  const all =
    request.inspect && image.requirement ? [image.requirement] : pickTags(found.listing, image.requirement, request);
  const [first] = all;
  if (!first) throw new DevtoolsError('not_found', 'the image exists, but no such tag was found');

  const tags = all.slice(0, limit);
  const digests = await repository.digests(request.includeDetails ? tags : [first]);
  if (request.inspect && !Object.hasOwn(digests, first))
    throw new DevtoolsError('not_found', `the tag ${first} was not found`);
  const size = request.inspect ? await repository.size(first) : undefined;
  return {
    name: image.name,
    registry: image.registries ? new URL(found.endpoint.url).host.replace(/^ghcr\.io$/, 'ghcr') : 'dockerhub',
    tags: tags.map((tag) => ({ tag, digest: digests[tag], size })),
    notes: listingNotes(found),
  };
}
