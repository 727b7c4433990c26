import { excessIn } from '@devtools/platform/call';
import { describeIssue } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { z } from 'zod';

type Issue = z.core.$ZodIssue;
type Container = Record<PropertyKey, unknown>;

/** A repair can uncover another one level further down, as with a number inside a JSON string. */
const REPAIR_ROUNDS = 5;
/** Each round holds up every other caller, and no model writes so many values. */
const MOST_REPAIRS = 10_000;
const ISSUES_SHOWN = 5;
const NO_REPAIR = Symbol('no repair');

/**
 * Parses arguments as models and clients really send them: a list or object as a JSON string, a number or boolean
 * as a string and a whole number for a string, an enum in any letter case, one item for a list, and for "not given"
 * null, or "" where no text is wanted.
 */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  let parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;

  const root: Container = { input: structuredClone(input) };
  for (let round = 0; round < REPAIR_ROUNDS; round++) {
    if (countOf(parsed.error.issues) > MOST_REPAIRS) {
      const limit = `Over ${MOST_REPAIRS} values are wrong, so none was converted.`;
      throw new DevtoolsError('invalid_argument', `${describeAll(parsed.error.issues)} ${limit}`);
    }
    const repairs = parsed.error.issues.filter((issue) => repair(root, ['input'], issue));
    if (repairs.length === 0) break;
    // What was JSON text has not met the message's limits yet.
    const excess = excessIn(root.input);
    if (excess) throw new DevtoolsError('invalid_argument', `The input ${excess}.`);
    parsed = schema.safeParse(root.input);
    if (parsed.success) return parsed.data;
  }
  throw new DevtoolsError('invalid_argument', describeAll(parsed.error.issues));
}

function countOf(issues: readonly Issue[]): number {
  return issues.reduce((sum, issue) => sum + (issue.code === 'invalid_union' ? countOf(issue.errors.flat()) : 1), 0);
}

function repair(root: Container, base: PropertyKey[], issue: Issue): boolean {
  const path = [...base, ...issue.path];
  const key = path.at(-1) ?? '';
  const parent = path.slice(0, -1).reduce<unknown>((node, step) => (isContainer(node) ? node[step] : undefined), root);
  if (!isContainer(parent) || !Object.hasOwn(parent, key)) return false;

  const isBlank = parent[key] === '' && (issue.code === 'invalid_type' || issue.code === 'invalid_value');
  if ((parent[key] === null || isBlank) && !Array.isArray(parent)) return delete parent[key];
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    return likeliestFirst(issue.errors).some(
      (issues) => issues.filter((inner) => repair(root, path, inner)).length > 0,
    );
  }
  const repaired = repairedValue(parent[key], issue);
  if (repaired === NO_REPAIR) return false;
  parent[key] = repaired;
  return true;
}

function repairedValue(value: unknown, issue: Issue): unknown {
  if (issue.code === 'invalid_value') return matchOption(value, issue.values);
  if (issue.code !== 'invalid_type') return NO_REPAIR;
  // Never a fraction: the version 1.10 has already lost its zero.
  if (issue.expected === 'string') return Number.isSafeInteger(value) ? String(value) : NO_REPAIR;

  const decoded =
    typeof value === 'string' ? decodeJson(issue.expected === 'boolean' ? value.toLowerCase() : value) : value;
  if (issue.expected === 'array') {
    if (Array.isArray(decoded)) return decoded;
    // Text that opens like JSON and is not must not pass for a single item.
    if (typeof value === 'string' && decoded === NO_REPAIR && /^\s*\[\s*["'{]/.test(value)) return NO_REPAIR;
    return [isContainer(decoded) ? decoded : value];
  }
  const expected = issue.expected === 'record' ? 'object' : issue.expected;
  return typeof value === 'string' && typeof decoded === expected && !Array.isArray(decoded) ? decoded : NO_REPAIR;
}

function matchOption(value: unknown, options: readonly unknown[]): unknown {
  if (typeof value !== 'string' && typeof value !== 'number') return NO_REPAIR;
  return options.find((option) => spelling(option) === spelling(value)) ?? NO_REPAIR;
}

function spelling(value: unknown): string {
  return String(value).trim().toLowerCase().replace(/[\s-]/g, '_');
}

/** First the alternatives that the value already resembles; last the lists, which any value can be wrapped in. */
function likeliestFirst(alternatives: Issue[][]): Issue[][] {
  function distance([first]: Issue[]): number {
    if (first?.code !== 'invalid_type' || first.path.length > 0) return 0;
    return first.expected === 'array' ? 2 : 1;
  }
  const sorted = alternatives.toSorted((a, b) => distance(a) - distance(b));
  return sorted[0] && distance(sorted[0]) === 0 ? sorted.filter((issues) => distance(issues) === 0) : sorted;
}

function describeAll(issues: readonly Issue[]): string {
  const shown = issues.slice(0, ISSUES_SHOWN).map((issue) => describeIssue(mostTelling(issue)));
  const more = issues.length > ISSUES_SHOWN ? `; and ${issues.length - ISSUES_SHOWN} more` : '';
  return `Invalid arguments. ${shown.join('; ').replaceAll('received undefined', 'but it is missing')}${more}.`;
}

/** A union's own message says only "Invalid input". */
function mostTelling(issue: Issue): Issue {
  const inner =
    issue.code === 'invalid_union' && issue.message === 'Invalid input' && likeliestFirst(issue.errors)[0]?.[0];
  return inner ? mostTelling({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function decodeJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return NO_REPAIR;
  }
}

function isContainer(value: unknown): value is Container {
  return typeof value === 'object' && value !== null;
}
