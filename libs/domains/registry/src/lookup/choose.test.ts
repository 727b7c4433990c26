import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ecosystems } from '../ecosystems/index.ts';
import { ranked } from '../upstream/listing.ts';
import { choose, updateType } from './choose.ts';
import { chooseWithCooldown } from './cooldown.ts';

function versioningOf(id) {
  return ecosystems.find((ecosystem) => ecosystem.id === id).versioning;
}

/** `!` marks a withdrawn version and `*` the publisher's latest. */
function listingOf(id, text) {
  const words = text.split(' ');
  const releases = words.map((word) => ({
    version: word.replace(/[!*]+$/, ''),
    withdrawn: /!\*?$/.test(word) ? 'gone' : undefined,
  }));
  const latest = releases[words.findIndex((word) => word.endsWith('*'))]?.version;
  return { releases: ranked(versioningOf(id), releases), channels: latest && { latest } };
}

describe('the latest version', () => {
  it.each([
    ["follows the publisher's tag", 'npm', '0.18.0 0.19.1* 2.0.0', '', '0.19.1'],
    ['passes over a deprecated one', 'npm', '0.19.1 2.0.0!*', '', '0.19.1'],
    ['passes over a tag on a pre-release', 'npm', '1.0.0 2.0.0-rc.1*', '', '1.0.0'],
    ['is never a downgrade to the tag', 'npm', '0.0.0-dev.1* 4.0.0-beta.4', '4.0.0-beta.4', '4.0.0-beta.4'],
    [
      'is never a downgrade to an older stable',
      'npm',
      '3.0.0* 4.0.0-beta.4 4.0.0-beta.5 5.0.0-canary.1',
      '4.0.0-beta.4',
      '4.0.0-beta.5',
    ],
    ['is never a downgrade from a yanked one', 'rust', '1.0.0 1.0.1!', '=1.0.1', '1.0.1'],
    ['is a pre-release when nothing else is left', 'npm', '1.4.4! 1.4.5-lts.1* 2.0.0-rc.1', '^1.4.4', '1.4.5-lts.1'],
    ['is no old pre-release when all is deprecated', 'npm', '1.0.0-rc.1 1.0.0! 2.0.0!*', '', '2.0.0'],
    ['is the real one for a made-up version', 'npm', '1.0.0 2.0.0*', '^99', '2.0.0'],
    ['is not yanked', 'python', '17.0 17.1 2024.9.4!', '', '17.1'],
    ['may be a post-release', 'python', '1.0 1.0.post1 1.1rc1 1.1.dev3', '', '1.0.post1'],
    ['is the highest, not the last published', 'java-maven', '3.9.0 3.7.2', '', '3.9.0'],
    ['is no date stamp', 'java-maven', '2.5 2.6 20030203.000550 20040616', '2.5', '2.6'],
    ['is a date stamp where all are', 'java-maven', '20231013 20240303', '', '20240303'],
    ['is no build of a commit', 'java-maven', '3.7-4972921 3.7.1 3.8-12ab34c', '', '3.7.1'],
    ['is no milestone', 'java-maven', '5.0.0.RELEASE 6.0.0-M1 6.0.0.CR2 6.0.0.Beta1 6.0-ea+3', '', '5.0.0.RELEASE'],
    ['keeps -jre', 'java-maven', '31.0-jre 32.0-jre 32.1-android', '31.0-jre', '32.0-jre'],
    ['keeps -android', 'java-gradle', '31.0-android 32.0-android 32.0-jre', '31.0-android', '32.0-android'],
    ['keeps .jre8', 'java-maven', '12.2.jre8 12.4.jre8 12.4.jre11', '12.2.jre8', '12.4.jre8'],
    ['is -jre once plain builds end', 'java-maven', '23.0 33.0-android 33.0-jre', '19.0', '33.0-jre'],
    ['is plain beside flavours', 'java-maven', '42.2.9 42.2.9.jre7 42.3-vendor-1', '', '42.2.9'],
    ['outgrows a build date', 'java-maven', '9.4.53.v20231009 12.0.1', '9.4.53.v20231009', '12.0.1'],
    [
      'keeps suffix and precision',
      'docker',
      '3.12-slim 3.13-slim 3.13.1-slim 3.14 3.14-rc-slim',
      '3.12-slim',
      '3.13-slim',
    ],
    ['keeps the numbers of a flavour', 'docker', '8.5-jdk17 8.6-jdk17 8.7-jdk21', '8.5-jdk17', '8.6-jdk17'],
    ['allows leading zeros', 'docker', '2025.11.1 2026.02.0', '2025.11.1', '2026.02.0'],
    ['counts builds as numbers', 'docker', '1.2-ls99 1.2-ls101 1.2-ls100', '1.2-ls99', '1.2-ls101'],
    [
      'counts builds past hashes',
      'docker',
      '1.2-8f4248874-ls9 1.3-0a1b2c3d4-ls10',
      '1.2-8f4248874-ls9',
      '1.3-0a1b2c3d4-ls10',
    ],
    ['counts on past 999', 'docker', '999 1007 20240329', '999', '1007'],
    ['takes no date suffix for a patch', 'docker', '4.8-20250909 4.8.1', '', '4.8.1'],
    ['follows a date suffix', 'docker', '4.8-20250909 4.8-20251014 4.8.1', '4.8-20250909', '4.8-20251014'],
    [
      'is no hash, date or pre-release',
      'docker',
      '3.19 9a8b7c6 20240329 3.20.0rc1 sha256-12ab.sig latest',
      'latest',
      '3.19',
    ],
    ['reads a bare flavour', 'docker', '1.26-alpine 1.27-alpine 1.28', 'alpine', '1.27-alpine'],
    ["is not another product's tag", 'github-actions', 'v2.3.6 v2.4.0 codeql-bundle-v2.13.4', 'v2.3.6', 'v2.4.0'],
    ["stays with a product's tags", 'github-actions', 'v9.0.0 cli-v1.0.0 cli-v1.1.0', 'cli-v1.0.0', 'cli-v1.1.0'],
    ['is found for a branch', 'github-actions', 'v1.0.0 v1.1.0', 'release/v1', 'v1.1.0'],
    ['has four parts', 'nuget', '1.0.0 1.0.0.1 1.1.0-Preview', '', '1.0.0.1'],
    ['has no letter', 'rubygems', '7.1.3 7.1.3.2 7.2.0.beta1', '', '7.1.3.2'],
  ])('%s (%s)', (_, id, versions, requirement, expected) => {
    expect(choose(versioningOf(id), listingOf(id, versions), { requirement }).latest?.version).toBe(expected);
  });

  it('is limited by majorVersion, in the order of numbers', () => {
    const listing = listingOf('npm', '6.9.0 6.29.2 6.30.0-rc.1 7.1.0*');
    expect(choose(versioningOf('npm'), listing, { requirement: '^7', majorVersion: 6 }).latest.version).toBe('6.29.2');
    expect(choose(versioningOf('npm'), listing, { majorVersion: 9 }).latest).toBeUndefined();
  });
});

it.each([
  ['npm', '~1.2.0', '1.2.0', '1.2.9'],
  ['npm', '<2', undefined, '1.10.0'],
  ['python', '~=1.2.0', '1.2.0', '1.2.9'],
  ['python', '^1.2', '1.2', '1.10.0'],
  ['python', '==1.2.* || >=3', '1.2', '1.2.9'],
  ['python', '>=1.2, !=1.10.0, <2', '1.2', '1.2.9'],
  ['rust', '1.2', '1.2.0', '1.10.0'],
  ['java-maven', '[1.2,1.10)', '1.2', '1.2.9'],
  ['java-gradle', '1.2.+', '1.2', '1.2.9'],
  ['nuget', '1.2.*', '1.2.0', '1.2.9'],
  ['rubygems', '~> 1.2, < 1.9', '1.2', '1.2.9'],
  ['helm', '>= 1.2.0, < 1.9', '1.2.0', '1.2.9'],
  ['swift', 'from: "0.3.0"', '0.3.0', '0.9.0'],
  ['swift', '"1.2.0"..<"1.10.0"', '1.2.0', '1.2.9'],
  ['github-actions', 'v1', 'v1', '1.10.0'],
])('reads the %s range %s', (id, requirement, floor, inRange) => {
  const choice = choose(versioningOf(id), listingOf(id, '0.3.0 0.9.0 1.2.0 1.2.9 1.10.0 2.0.0'), { requirement });
  expect([choice.requirement.floor, choice.inRange.version, choice.latest.version]).toEqual([floor, inRange, '2.0.0']);
});

it.each([
  ['npm', '1.2.3', '2.0.0', 'major'],
  ['npm', '1.2.3', '1.3.0', 'minor'],
  ['npm', '1.2.3-rc.1', '1.2.3', 'patch'],
  ['python', '2.0', '2.0.0', undefined],
  ['github-actions', 'v4', 'v4.2.2', undefined],
  ['github-actions', 'v4', 'v5.0.0', 'major'],
])('names the %s update from %s to %s', (id, current, latest, expected) => {
  expect(updateType(versioningOf(id), current, latest)).toBe(expected);
});

describe.each(ecosystems)('any list of $id versions', ({ versioning }) => {
  const version = fc
    .tuple(fc.nat(3), fc.nat(11), fc.nat(2), fc.constantFrom('', '', '-rc.1', '-beta.2'))
    .map(([major, minor, patch, label]) => `${major + 1}.${minor}.${patch}${label}`);
  const releases = fc.uniqueArray(fc.record({ version, withdrawn: fc.constantFrom(undefined, undefined, 'gone') }), {
    minLength: 1,
    selector: (release) => release.version,
  });

  it('gives one answer in any order, no downgrade, and a sound release if one is ahead', () => {
    const property = fc.property(releases, (published) => {
      const wish = { requirement: published[0].version };
      const { latest } = choose(versioning, { releases: ranked(versioning, published) }, wish);
      const ahead = published.filter((release) => versioning.compare(release.version, wish.requirement) >= 0);

      expect(choose(versioning, { releases: ranked(versioning, published.toReversed()) }, wish).latest).toEqual(latest);
      expect(ahead.map((release) => release.version)).toContain(latest.version);
      expect(!latest.prerelease && !latest.withdrawn).toBe(
        ahead.some((release) => !release.withdrawn && !release.version.includes('-')),
      );
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });
});

describe('a cooldown', () => {
  async function cooled(agesInDays, requirement) {
    const versioning = versioningOf('npm');
    const listing = listingOf('npm', Object.keys(agesInDays).join(' '));
    const { latest, tooNew } = await chooseWithCooldown(listing, {
      cutoff: -3 * 86_400_000,
      choose: (remaining) => choose(versioning, remaining, { requirement }),
      publishedAt: async ({ version }) => new Date(-agesInDays[version] * 86_400_000).toISOString(),
    });
    return [latest.version, tooNew?.version];
  }

  it('falls back by version, not to a recent backport or nightly', async () => {
    expect(await cooled({ '2.1.0': 1, '2.0.1': 2, '2.0.0': 30, '1.9.9': 4, '2.1.0-nightly.1': 4 })).toEqual([
      '2.0.0',
      '2.1.0',
    ]);
  });

  it('keeps the new release when only a pre-release is older', async () => {
    expect(await cooled({ '1.0.0': 1, '1.0.0-rc.1': 9 })).toEqual(['1.0.0', '1.0.0']);
  });

  it('never holds back the version in use', async () => {
    expect(await cooled({ '2.1.0': 1, '2.0.0': 30 }, '2.1.0')).toEqual(['2.1.0', undefined]);
  });
});
