import type { Versioning } from '../versioning/versioning.ts';
import type { Format } from './format.ts';
import { type Listing, ranked } from './listing.ts';

// A line of git's smart protocol begins with its length, which the dumb one leaves out.
const TAG_LINE = /^(?:0000)?(?:[\da-f]{4})?([\da-f]{40}|[\da-f]{64})[ \t]refs\/tags\/([^\s\0^]+)/gm;

/** Lists every ref at once, from any git host, without touching an API quota. */
export function refsPath(repository: string): string {
  return `${repository}.git/info/refs?service=git-upload-pack`;
}

export function gitTagsFormat(
  id: string,
  versioning: Versioning,
  toVersion = (tag: string): string => tag,
): Format<Listing> {
  return {
    id,
    // Git hosts answer so for a repository that does not exist, to hide which private ones do.
    hidesMissingAs401: true,
    parse(text) {
      if (!/^[\da-f]{4}/.test(text) && text !== '') throw new Error('it is not a list of git refs');
      // An annotated tag is listed twice. Its commit comes second, and so wins.
      const tags = [...text.matchAll(TAG_LINE)].map(([, commit, tag = '']) => ({ version: toVersion(tag), commit }));
      return { releases: ranked(versioning, tags), unversioned: [] };
    },
  };
}
