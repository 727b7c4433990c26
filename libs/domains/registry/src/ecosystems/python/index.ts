import { normaliseName } from '../../names.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { pyproject } from './pyproject.ts';
import { readPythonQueries } from './queries.ts';
import { requirementsTxt } from './requirements-txt.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const python: Ecosystem = {
  id: 'python',
  registry: 'pypi',
  osv: 'PyPI',
  osvName: normaliseName,
  versioning,
  source,
  manifests: [requirementsTxt, pyproject],
  readQueries: readPythonQueries,
};
