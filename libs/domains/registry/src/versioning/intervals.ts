import { pin, type Requirement, type Versioning } from './versioning.ts';

interface Interval {
  low: string;
  high: string;
  includesLow: boolean;
  includesHigh: boolean;
}

// Gradle also writes an open end as a bracket that faces outwards: `]1.0,2.0[`.
const INTERVAL = /([[(\]])([^,()[\]]*)(?:,([^,()[\]]*))?([\])[]),?/gy;

/** Reads the notation that Maven and NuGet share: `[1.0]`, `[1.0,2.0)`, `(,1.0],[1.2,)`. */
export function intervalRequirement(
  text: string,
  { isValid, compare }: Pick<Versioning, 'isValid' | 'compare'>,
): Requirement | undefined {
  const compact = text.replaceAll(/\s/g, '');
  const matches = [...compact.matchAll(INTERVAL)];
  const intervals = matches.map(([, open, low = '', high = low, close]): Interval => {
    return { low, high, includesLow: open === '[', includesHigh: close === ']' };
  });
  const [first] = intervals;
  if (!first || matches.map(([whole]) => whole).join('') !== compact) return undefined;
  if (intervals.flatMap(({ low, high }) => [low, high]).some((end) => end && !isValid(end))) return undefined;
  if (intervals.length === 1 && first.low && first.low === first.high) return pin(first.low, compare);

  function contains({ low, high, includesLow, includesHigh }: Interval, version: string): boolean {
    const aboveLow = low ? compare(version, low) : 1;
    const belowHigh = high ? compare(high, version) : 1;
    return (aboveLow > 0 || (aboveLow === 0 && includesLow)) && (belowHigh > 0 || (belowHigh === 0 && includesHigh));
  }

  return {
    floor: first.low || undefined,
    pinned: false,
    admits: (version) => intervals.some((interval) => contains(interval, version)),
  };
}
