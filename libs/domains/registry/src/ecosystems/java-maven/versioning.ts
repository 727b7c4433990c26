import { intervalRequirement } from '../../versioning/intervals.ts';
import { isDateStamp, pin, releaseNumbers, type Requirement, type Versioning } from '../../versioning/versioning.ts';
import { compare } from './order.ts';

const UNSTABLE_WORD =
  /(?<![a-z])(?:(?:alpha|beta|milestone|rc|cr|snapshots?|pre|preview|dev|ea|eap|nightly|canary|experimental)(?![a-z])|[abm]\d)/i;
const COMMIT_SUFFIX = /-(?!20\d{6}$)g?[\da-f]{7,40}$/;
const NEUTRAL_WORD = /^(?:final|ga|release|sp|sr|sec|rev|[a-z])\d*$/;

function isValid(version: string): boolean {
  return /^\w[\w.+-]{0,127}$/.test(version);
}

function isStable(version: string): boolean {
  return !UNSTABLE_WORD.test(version) && !COMMIT_SUFFIX.test(version);
}

/** The words that mark a parallel line of builds: `jre` for `33.0.0-jre`, and none for `6.4.1.Final`. */
function flavourOf(version: string): string {
  const words =
    version
      .replace(COMMIT_SUFFIX, '')
      .toLowerCase()
      .match(/[a-z]+\d*/g) ?? [];
  const flavours = words.filter((word) => !NEUTRAL_WORD.test(word) && !UNSTABLE_WORD.test(word));
  return flavours.map((word) => (/^(?:jre|jdk|java)/.test(word) ? word : word.replace(/\d+$/, ''))).join('-');
}

function family<T extends { version: string }>(releases: readonly T[], current = ''): T[] {
  const sameKind = releases.filter(({ version }) => isDateStamp(version) === isDateStamp(current));
  const wanted = flavourOf(current);
  const matching = sameKind.filter(({ version }) => flavourOf(version) === wanted);
  if (wanted) return matching;

  // Guava went from `23.0` to `23.1-jre`: where no plain build exists, the JRE one is the ordinary choice.
  const plain = new Set(matching.map(({ version }) => releaseNumbers(version).join()));
  return sameKind.filter(({ version }) => {
    const flavour = flavourOf(version);
    return flavour === '' || (flavour.startsWith('jre') && !plain.has(releaseNumbers(version).join()));
  });
}

function requirement(text: string): Requirement | undefined {
  if (/^(?:LATEST|RELEASE)$/.test(text)) return { pinned: false, admits: () => true };
  return isValid(text) ? pin(text, compare) : intervalRequirement(text, { isValid, compare });
}

export const versioning: Versioning = { isValid, isStable, compare, requirement, family };
