import type { Requirement, Versioning } from '../../versioning/versioning.ts';
import { versioning as maven } from '../java-maven/versioning.ts';

/** Adds Gradle's `1.2.+`, `latest.release` and `1.2!!` to Maven's notation. */
function requirement(text: string): Requirement | undefined {
  if (text.startsWith('latest.')) return maven.requirement('LATEST');
  if (!text.endsWith('+')) return maven.requirement(text.replace(/!!.*/, ''));

  const prefix = text.slice(0, -1);
  const floor = prefix.replace(/\.$/, '');
  return {
    floor: maven.isValid(floor) ? floor : undefined,
    pinned: false,
    admits: (version) => version.startsWith(prefix),
  };
}

export const versioning: Versioning = { ...maven, requirement };
