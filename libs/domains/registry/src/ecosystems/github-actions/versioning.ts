import { compareTags, isStableTag, isTag, parseTag, productOf } from '../../versioning/tag.ts';
import { isDateStamp, pin, startsWithNumbers, type Versioning } from '../../versioning/versioning.ts';

export const versioning: Versioning = {
  isValid: isTag,
  isStable: isStableTag,
  compare: compareTags,
  floats: true,
  requirement(text) {
    const tag = parseTag(text);
    // `release/v1` is a branch.
    if (!tag || text.includes('/')) return undefined;
    if (tag.numbers.length > 2 || tag.prerelease) return pin(text, compareTags);
    return { floor: text, pinned: false, admits: (version) => startsWithNumbers(version, tag.numbers) };
  },
  family(releases, current = '') {
    const wanted = current.includes('/') ? undefined : parseTag(current);
    return releases.filter(({ version }) => {
      const tag = parseTag(version);
      const sameKind = tag?.flavour === (wanted?.flavour ?? '') && isDateStamp(version) === isDateStamp(current);
      return sameKind && productOf(tag) === productOf(wanted);
    });
  },
};
