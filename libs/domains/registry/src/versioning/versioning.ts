/** What a manifest asks for, once read by an ecosystem's rules. */
export interface Requirement {
  /** The lowest version that it names; none for `*` or `<2`. */
  floor?: string;
  /** Whether an install takes the floor itself. */
  pinned: boolean;
  admits: (version: string) => boolean;
}

/** How one ecosystem orders its versions. Every function but `isValid` and `requirement` takes valid versions only. */
export interface Versioning {
  isValid: (version: string) => boolean;
  isStable: (version: string) => boolean;
  compare: (a: string, b: string) => number;
  /** Undefined when the text is neither a version nor a range. */
  requirement: (text: string) => Requirement | undefined;
  /** Keeps the releases that can stand in for the current version, such as those with its `-alpine` or `-jre`. */
  family?<T extends { version: string }>(releases: readonly T[], current: string | undefined): T[];
  /** Whether a short version, such as the tag `v4`, moves along with the releases beneath it. */
  floats?: boolean;
}

export function pin(version: string, compare: Versioning['compare']): Requirement {
  return { floor: version, pinned: true, admits: (other) => compare(other, version) === 0 };
}

/** The dotted numbers that lead a version: 1, 2 and 3 for `v1.2.3-rc.4`. */
export function releaseNumbers(version: string): number[] {
  const dotted = /\d+(?:\.\d+)*/.exec(version.slice(version.indexOf('!') + 1))?.[0];
  return dotted?.split('.').map(Number) ?? [];
}

/** Missing numbers count as zero. */
export function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

export function startsWithNumbers(version: string, prefix: readonly number[]): boolean {
  return compareNumbers(releaseNumbers(version).slice(0, prefix.length), prefix) === 0;
}

export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** `20040616` outranks every ordinary version, so it is kept apart from them. A counter such as `1007` is not one. */
export function isDateStamp(version: string): boolean {
  return /^\D*(?:19|20)\d{6}/.test(version);
}
