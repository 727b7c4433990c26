import { compareTags, isStableTag, isTag, parseTag, productOf } from '../../versioning/tag.ts';
import { isDateStamp, pin, type Versioning } from '../../versioning/versioning.ts';

/** A tag that names no version, such as `alpine`, stands for the versions that end in it. */
function belongsWith(current = 'latest'): (candidate: string) => boolean {
  const wanted = parseTag(current);
  const flavour = wanted?.flavour ?? (current === 'latest' ? '' : `-${current}`);
  return (candidate) => {
    const tag = parseTag(candidate);
    if (tag?.flavour !== flavour || isDateStamp(candidate) !== isDateStamp(current)) return false;
    return productOf(tag) === productOf(wanted) && (!wanted || tag.numbers.length === wanted.numbers.length);
  };
}

export const versioning: Versioning = {
  isValid: isTag,
  isStable: isStableTag,
  compare: compareTags,
  requirement: (text) => (isTag(text) ? pin(text, compareTags) : undefined),
  family(releases, current) {
    const belongs = belongsWith(current);
    return releases.filter(({ version }) => belongs(version));
  },
};
