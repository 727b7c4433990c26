import { shortSemverVersioning } from '../../versioning/semver.ts';
import { releaseNumbers, type Versioning } from '../../versioning/versioning.ts';

/** Swift's `from: "0.3.0"` reaches up to 1.0.0, unlike npm's caret. */
function toNpmRange(text: string): string {
  const [low = '', high] = text.match(/\d+\.\d+(?:\.\d+)?(?:-[\w-]+(?:\.[\w-]+)*)?/g) ?? [];
  const [major = 0, minor = 0] = releaseNumbers(low);
  if (!low) return text;
  if (text.includes('..<')) return `>=${low} <${high}`;
  if (text.includes('...')) return `>=${low} <=${high}`;
  if (/upToNextMinor/i.test(text)) return `>=${low} <${major}.${minor + 1}.0`;
  if (/from|upToNextMajor/i.test(text)) return `>=${low} <${major + 1}.0.0`;
  return /exact/i.test(text) ? low : text;
}

export const versioning: Versioning = {
  ...shortSemverVersioning,
  requirement: (text) => shortSemverVersioning.requirement(toNpmRange(text)),
};
