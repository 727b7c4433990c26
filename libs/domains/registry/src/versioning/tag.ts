import { remembering } from '../remembering.ts';
import { compareNumbers, compareText, releaseNumbers } from './versioning.ts';

/** An image's or repository's tag, taken apart: `v` `3.12.1` `rc1` `-slim-ls101`. */
export interface Tag {
  prefix: string;
  numbers: number[];
  prerelease: string;
  /** The suffix with its build counters and hashes blanked out, so that rebuilds of one flavour agree. */
  flavour: string;
  counters: number[];
}

const PARTS = /^(\D*)(\d+(?:\.\d+)*)(.*)$/;
const COMMIT_HASH = /^(?:sha\d*-|git-|g)?(?=.*[a-f])[\da-f]{7,64}(?:$|[-.])|^sha\d*-/;
const HASH_IN_SUFFIX = /(?<=[-_.])g?(?=\d*[a-f])[\da-f]{7,40}(?=$|[-_.])/g;
const PRERELEASE =
  /^(?:a|b)\d+|(?:^|[-_.])(?:alpha|beta|rc|pre|preview|dev|snapshot|nightly|canary|ea)(?:[-.]?\d+(?:\.\d+)*)?(?![a-z])/i;
// `-ls101`, `-r3`, `_7` and `-20250909` count builds. The digits of `-jdk17` and `-alpine3.20` name a flavour.
const COUNTER = /(?<=^[-_+]|^u|[-_.](?:ls|r|b|rev|build|v)\.?)\d+(?:\.\d+)*|(?<=[-_.])20\d{6}\d*/g;

function readTag(text: string): Tag | undefined {
  const parts = PARTS.exec(text);
  if (!parts || COMMIT_HASH.test(text)) return undefined;

  const [, prefix = '', dotted = '', rest = ''] = parts;
  const prerelease = PRERELEASE.exec(rest)?.[0] ?? '';
  const suffix = rest.replace(prerelease, '').replaceAll(HASH_IN_SUFFIX, '@');
  return {
    prefix,
    numbers: releaseNumbers(dotted),
    prerelease: prerelease.replace(/^[-_.]/, '').toLowerCase(),
    flavour: suffix.replaceAll(COUNTER, '#'),
    counters: suffix.match(COUNTER)?.flatMap(releaseNumbers) ?? [],
  };
}

export const parseTag = remembering(readTag);

export function isTag(text: string): boolean {
  return parseTag(text) !== undefined;
}

export function isStableTag(text: string): boolean {
  return parseTag(text)?.prerelease === '';
}

/** Of tags that name one version, the most precise ranks highest. */
export function compareTags(first: string, second: string): number {
  const [a, b] = [parseTag(first), parseTag(second)];
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  return (
    compareNumbers(a.numbers, b.numbers) ||
    a.numbers.length - b.numbers.length ||
    comparePrereleases(a.prerelease, b.prerelease) ||
    compareNumbers(a.counters, b.counters)
  );
}

function comparePrereleases(a: string, b: string): number {
  if (!a || !b) return Number(!a) - Number(!b);
  const words = compareText(a.replace(/[^a-z].*/, ''), b.replace(/[^a-z].*/, ''));
  return words || compareNumbers(releaseNumbers(a), releaseNumbers(b));
}

/** `v1.2` and `1.2` belong to one product, and `bundle-v1.2` to another. */
export function productOf(tag: Tag | undefined): string {
  return tag?.prefix.replace(/v\.?$/i, '') ?? '';
}
