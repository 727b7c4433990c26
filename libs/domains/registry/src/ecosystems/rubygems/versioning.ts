import { eq, gt, satisfies, valid } from '@renovatebot/ruby-semver';
import { pin, type Requirement, type Versioning } from '../../versioning/versioning.ts';

const CLAUSE = /^(~>|>=|<=|!=|[<>=])?\s*(\d\S*)$/;

function isValid(version: string): boolean {
  return /^\d/.test(version) && valid(version) !== null;
}

function compare(a: string, b: string): number {
  if (eq(a, b)) return 0;
  return gt(a, b) ? 1 : -1;
}

function requirement(text: string): Requirement | undefined {
  const clauses = text.split(',').map((clause) => {
    const [, operator = '=', version = ''] = CLAUSE.exec(clause.trim()) ?? [];
    return { operator, version };
  });
  if (!clauses.every(({ version }) => isValid(version))) return undefined;

  const exact = clauses.find(({ operator }) => operator === '=');
  if (exact && clauses.length === 1) return pin(exact.version, compare);
  const lows = clauses.filter(({ operator, version }) => /^[~>=]/.test(operator) && version !== '0');
  return {
    floor: lows
      .map(({ version }) => version)
      .toSorted(compare)
      .at(-1),
    pinned: false,
    admits: (version) => satisfies(version, text),
  };
}

export const versioning: Versioning = {
  isValid,
  isStable: (version) => !/[a-z-]/i.test(version),
  compare,
  requirement,
};
