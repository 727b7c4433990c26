import { shortSemverVersioning } from '../../versioning/semver.ts';
import type { Versioning } from '../../versioning/versioning.ts';

export const versioning: Versioning = {
  ...shortSemverVersioning,
  requirement: (text) => shortSemverVersioning.requirement(text.replaceAll(',', ' ')),
};
