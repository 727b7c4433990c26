import { compare, explain, valid } from '@renovatebot/pep440';
import {
  compareNumbers,
  pin,
  releaseNumbers,
  type Requirement,
  startsWithNumbers,
  type Versioning,
} from '../../versioning/versioning.ts';

interface Clause {
  operator: string;
  bound: string;
}

// PEP 440's operators, with Poetry's `^`, `~` and bare version.
const CLAUSE = /(===|==|~=|!=|<=|>=|[<>^~=])?\s*([^\s,<>=!~^][^\s,<>=~^]*)/g;

function isValid(version: string): boolean {
  // The library accepts a number of any length, and then throws on one that it writes as `1e+21`.
  return valid(version) !== null && !/\d{21}/.test(version);
}

function isStable(version: string): boolean {
  return explain(version)?.is_prerelease === false;
}

function epochOf(version: string): number {
  return Number(/^(\d+)!/.exec(version)?.[1] ?? 0);
}

function withoutLocal(version: string): string {
  return version.replace(/\+.*/, '');
}

function sharesPrefix(version: string, bound: string, length?: number): boolean {
  return epochOf(version) === epochOf(bound) && startsWithNumbers(version, releaseNumbers(bound).slice(0, length));
}

function equals(version: string, bound: string): boolean {
  if (bound.endsWith('.*')) return sharesPrefix(version, bound);
  return compare(bound.includes('+') ? version : withoutLocal(version), bound) === 0;
}

/** `>1.0` admits no post-release of 1.0. */
function isAbove(version: string, bound: string): boolean {
  const withoutPost = explain(version)?.public.replace(/\.post.*/, '') ?? version;
  return compare(withoutLocal(version), bound) > 0 && compare(withoutPost, bound) !== 0;
}

/** `<2.0` admits no pre-release of 2.0. */
function isBelow(version: string, bound: string): boolean {
  return compare(version, isStable(bound) ? `${withoutLocal(bound)}.dev0` : bound) < 0;
}

/** How many leading numbers a "compatible" operator holds still. */
function fixedLength({ operator, bound }: Clause): number {
  const numbers = releaseNumbers(bound);
  if (operator === '~=') return Math.max(numbers.length - 1, 1);
  return operator === '~' ? 2 : numbers.findIndex((number) => number > 0) + 1 || numbers.length;
}

function satisfies(version: string, clause: Clause): boolean {
  const { operator, bound } = clause;
  switch (operator) {
    case '!=':
      return !equals(version, bound);
    case '>=':
      return compare(withoutLocal(version), bound) >= 0;
    case '<=':
      return compare(withoutLocal(version), bound) <= 0;
    case '>':
      return isAbove(version, bound);
    case '<':
      return isBelow(version, bound);
    case '~=':
    case '~':
    case '^':
      return compare(version, bound) >= 0 && sharesPrefix(version, bound, fixedLength(clause));
    default:
      return equals(version, bound);
  }
}

function readClauses(text: string): Clause[] {
  const clauses = [...text.matchAll(CLAUSE)].map(([, operator = '==', bound = '']) => ({
    operator,
    // `>=1.*` is not PEP 440, but pip long took it for `>=1`.
    bound: /^[=!]/.test(operator) ? bound : bound.replace(/\.\*$/, ''),
  }));
  return clauses.filter(({ bound }) => bound !== '*');
}

function floorOf(clauses: Clause[]): string | undefined {
  const lows = clauses.filter(({ operator }) => /^[=>~^]/.test(operator)).map(({ bound }) => bound.replace('.*', ''));
  return lows
    .filter((low) => compareNumbers(releaseNumbers(low), []) > 0)
    .toSorted(compare)
    .at(-1);
}

function requirement(text: string): Requirement | undefined {
  const alternatives = text.split(/\|\|?/).map(readClauses);
  const clauses = alternatives.flat();
  if (!clauses.every(({ bound }) => isValid(bound.replace(/\.\*$/, '')))) return undefined;

  function admits(version: string): boolean {
    return alternatives.some((all) => all.every((clause) => satisfies(version, clause)));
  }

  const [only] = clauses;
  if (clauses.length === 1 && only?.operator.startsWith('=') && !only.bound.endsWith('*')) {
    return { ...pin(only.bound, compare), admits };
  }
  const floors = alternatives.flatMap((all) => floorOf(all) ?? []);
  return { floor: floors.toSorted(compare)[0], pinned: false, admits };
}

export const versioning: Versioning = { isValid, isStable, compare, requirement };
