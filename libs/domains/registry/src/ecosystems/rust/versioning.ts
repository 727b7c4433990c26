import { semverRequirement, semverVersioning } from '../../versioning/semver.ts';
import type { Versioning } from '../../versioning/versioning.ts';

/** To Cargo a bare `1.2` means `^1.2`. */
function toNpmComparator(comparator: string): string {
  const compact = comparator.replaceAll(/\s/g, '');
  return /^\d/.test(compact) && !/\.[*xX]/.test(compact) ? `^${compact}` : compact;
}

export const versioning: Versioning = {
  ...semverVersioning,
  requirement: (text) => semverRequirement(text.split(',').map(toNpmComparator).join(' ')),
};
