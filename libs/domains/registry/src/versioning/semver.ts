import semver from 'semver';
import { remembering } from '../remembering.ts';
import { pin, type Requirement, type Versioning } from './versioning.ts';

// Old packages have versions such as `1.0.0beta`, which npm still installs.
const LOOSE = { loose: true };

const parse = remembering((version) => semver.parse(version, LOOSE));

function compare(a: string, b: string): number {
  return semver.compare(parse(a) ?? a, parse(b) ?? b, LOOSE);
}

/** The library throws on text that is no range, and also on a range whose lowest version it cannot write. */
function parseRange(text: string): { range: semver.Range; lowest?: string } | undefined {
  try {
    const range = new semver.Range(text, LOOSE);
    return { range, lowest: semver.minVersion(range, LOOSE)?.version };
  } catch {
    return undefined;
  }
}

/** Reads a range in npm's notation, which other SemVer ecosystems translate theirs into. */
export function semverRequirement(text: string): Requirement | undefined {
  const exact = semver.valid(text, LOOSE);
  if (exact) return pin(exact, compare);
  const parsed = parseRange(text);
  if (!parsed) return undefined;

  const { range, lowest } = parsed;
  const unbounded = lowest === '0.0.0' && !text.includes('0.0.0');
  return {
    floor: unbounded ? undefined : lowest,
    pinned: false,
    admits: (version) => range.test(parse(version) ?? version),
  };
}

export const semverVersioning: Versioning = {
  isValid: (version) => parse(version) !== null,
  isStable: (version) => parse(version)?.prerelease.length === 0,
  compare,
  requirement: semverRequirement,
};

/** For tags and charts, which may write `v1.2` for 1.2.0. */
export const shortSemverVersioning: Versioning = {
  isValid: (version) => semverVersioning.isValid(padded(version)),
  isStable: (version) => semverVersioning.isStable(padded(version)),
  compare: (a, b) => compare(padded(a), padded(b)),
  requirement(text) {
    const requirement = semverRequirement(text);
    return requirement && { ...requirement, admits: (version) => requirement.admits(padded(version)) };
  },
};

function padded(version: string): string {
  if (/^v?\d+$/.test(version)) return `${version}.0.0`;
  return /^v?\d+\.\d+$/.test(version) ? `${version}.0` : version;
}
