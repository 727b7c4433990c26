import type { Versioning } from '../versioning/versioning.ts';

export interface Release {
  version: string;
  prerelease?: true;
  /** Why it should no longer be installed, such as `yanked: broken wheel`. */
  withdrawn?: string;
  publishedAt?: string;
  /** The commit that a git tag leads to. */
  commit?: string;
}

export interface Details {
  description?: string;
  license?: string;
  homepage?: string;
  repository?: string;
  documentation?: string;
  publishedAt?: string;
}

/** All that an answer needs from a registry's document, and so all that is cached of it. */
export interface Listing {
  /** The registry's own spelling, where it takes any letter case. */
  name?: string;
  /** Highest first. */
  releases: Release[];
  /** Names that the publisher points at versions, such as npm's `latest` and `next`. */
  channels?: Record<string, string>;
  /** An image's tags that name no version, such as `latest`. Set wherever a thing can exist without a release. */
  unversioned?: string[];
  /** Set when the whole package is deprecated. */
  deprecated?: string;
  /** Set when the registry has more versions than were read. */
  truncated?: boolean;
  details?: Details;
}

const MAX_REASON_LENGTH = 300;

/** Drops repeats and what the ecosystem does not take for a version, marks pre-releases, and sorts. */
export function ranked(versioning: Versioning, releases: Release[]): Release[] {
  const distinct = new Map(releases.map((release) => [release.version, release]));
  return [...distinct.values()]
    .filter(({ version }) => versioning.isValid(version))
    .map((release): Release => (versioning.isStable(release.version) ? release : { ...release, prerelease: true }))
    .sort((a, b) => versioning.compare(a.version, b.version))
    .reverse();
}

/** The same, for a registry that lists nothing but the versions. */
export function rankedVersions(versioning: Versioning, versions: readonly string[]): Release[] {
  return ranked(
    versioning,
    versions.map((version) => ({ version })),
  );
}

export function withReason(status: string, reason: unknown): string {
  const text = typeof reason === 'string' ? reason.replaceAll(/\s+/g, ' ').trim() : '';
  return text ? `${status}: ${text.slice(0, MAX_REASON_LENGTH)}` : status;
}
