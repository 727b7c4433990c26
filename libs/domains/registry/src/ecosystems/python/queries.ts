import type { Dependency, Query } from '../../manifests/dependency.ts';
import { readRequirementsTxt } from './requirements-txt.ts';

const NAME_AND_REST = /^(\w[\w.-]*(?:\[[^\]]*\])?)[\s@]+(.*)$/s;

/** Callers also write `name@1.2`, `name@>=1` and `name@latest`, as they would for npm. */
function toLine({ name, requirement }: Query): string {
  const written = `${name} ${requirement}`.trim();
  const [, bareName, rest = ''] = NAME_AND_REST.exec(written) ?? [];
  if (!bareName) return written;
  if (/^(?:\*|latest)$/.test(rest)) return bareName;
  if (/^\d/.test(rest)) return `${bareName}==${rest}`;
  if (/^[<>=!~^]/.test(rest)) return `${bareName}${rest}`;
  return /^(?:\w+\+)?\w+:\/\//.test(rest) ? `${bareName} @ ${rest}` : written;
}

/** Queries are lines of a requirements.txt, so an `--index-url` among them holds for all. */
export function readPythonQueries(queries: Query[]): Dependency[] {
  // Poetry lists the interpreter among the dependencies.
  const packages = queries.filter(({ name, requirement }) => name !== 'python' || !requirement);
  return readRequirementsTxt(packages.map(toLine).join('\n'));
}
