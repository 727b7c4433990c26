import type { Ecosystem } from '../ecosystem.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';
import { actionDependency, workflow } from './workflow.ts';

export const githubActions: Ecosystem = {
  id: 'github-actions',
  registry: 'github',
  osv: 'GitHub Actions',
  versioning,
  source,
  manifests: [workflow],
  readQueries: (queries) =>
    queries.map(({ name, requirement }) => actionDependency(requirement ? `${name}@${requirement}` : name)),
};
