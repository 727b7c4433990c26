import { intervalRequirement } from '../../versioning/intervals.ts';
import {
  compareNumbers,
  compareText,
  pin,
  releaseNumbers,
  type Requirement,
  startsWithNumbers,
  type Versioning,
} from '../../versioning/versioning.ts';

const VERSION = /^\d+(?:\.\d+){0,3}(?:-([\da-z-]+(?:\.[\da-z-]+)*))?(?:\+[\da-z.-]+)?$/i;
const FLOATING = /^((?:\d+\.){0,3}(?:\d+|\*))(?:-([\da-z.-]*)\*)?$/i;

function isValid(version: string): boolean {
  return VERSION.test(version);
}

function labelsOf(version: string): string[] {
  return VERSION.exec(version)?.[1]?.toLowerCase().split('.') ?? [];
}

function isStable(version: string): boolean {
  return labelsOf(version).length === 0;
}

function compareLabel(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [a, b].map((label) => /^(?:0|[1-9]\d*)$/.test(label));
  if (aIsNumber && bIsNumber) return Number(a) - Number(b);
  return Number(bIsNumber) - Number(aIsNumber) || compareText(a, b);
}

function compare(first: string, second: string): number {
  const byNumbers = compareNumbers(releaseNumbers(first), releaseNumbers(second));
  if (byNumbers !== 0) return byNumbers;

  const [a, b] = [labelsOf(first), labelsOf(second)];
  if (a.length === 0 || b.length === 0) return b.length - a.length;
  for (const [index, label] of a.entries()) {
    const order = compareLabel(label, b[index] ?? label);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** Whether NuGet would accept a version. To it `4.0.*` and a bare `4.0.0` both set no more than a minimum. */
export function satisfies(version: string, range: string): boolean {
  const [, numbers, label] = FLOATING.exec(range) ?? [];
  if (numbers && range.includes('*')) {
    const minimum = numbers.replace('*', '0') + (label === undefined ? '' : `-${label.replace(/\.$/, '') || 0}`);
    return compare(version, minimum) >= 0 && (label !== undefined || isStable(version));
  }
  if (isValid(range)) return compare(version, range) >= 0;
  return intervalRequirement(range, { isValid, compare })?.admits(version) ?? false;
}

/** What a restore takes: a bare version itself, and for `4.0.*` the newest 4.0. */
function requirement(text: string): Requirement | undefined {
  if (isValid(text)) return pin(text, compare);
  const numbers = FLOATING.exec(text)?.[1];
  if (numbers === undefined) return intervalRequirement(text, { isValid, compare });
  return {
    floor: numbers === '*' ? undefined : numbers.replace('*', '0'),
    pinned: false,
    admits: (version) => startsWithNumbers(version, releaseNumbers(numbers)) && satisfies(version, text),
  };
}

export const versioning: Versioning = { isValid, isStable, compare, requirement };
