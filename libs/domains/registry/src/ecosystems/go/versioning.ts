import { shortSemverVersioning } from '../../versioning/semver.ts';
import { pin, type Versioning } from '../../versioning/versioning.ts';

export const versioning: Versioning = {
  ...shortSemverVersioning,
  requirement(text) {
    if (!shortSemverVersioning.isValid(text)) return undefined;
    return pin(text.startsWith('v') ? text : `v${text}`, shortSemverVersioning.compare);
  },
};

/** A version that Go made up for an untagged commit. */
export function isPseudoVersion(version: string): boolean {
  return /[-.]\d{14}-[\da-f]{12}(?:\+incompatible)?$/.test(version);
}
