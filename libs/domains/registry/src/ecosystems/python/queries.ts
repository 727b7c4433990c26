import type { Dependency, Query } from '../../manifests/dependency.ts';
import { readRequirementsTxt } from './requirements-txt.ts';

/** Queries are lines of a requirements.txt, so an `--index-url` among them holds for all. */
export function readPythonQueries(queries: Query[]): Dependency[] {
  // Poetry lists the interpreter among the dependencies.
  const lines = queries
    .filter(({ name, requirement }) => name !== 'python' || !requirement)
    .map(({ name, requirement }) => {
      const line = `${name} ${requirement === '*' ? '' : requirement}`.replace(
        /^([\w.[\],-]+)(?:\s+|\s*@\s*)(?=\d)/,
        '$1==',
      );
      return /^(?:\w+\+)?\w+:\/\//.test(requirement) ? `${name} @ ${requirement}` : line;
    });
  return readRequirementsTxt(lines.join('\n'));
}
