import type { Ecosystem } from '../ecosystem.ts';
import { compose } from './compose.ts';
import { dockerfile } from './dockerfile.ts';
import { imageDependency } from './reference.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const docker: Ecosystem = {
  id: 'docker',
  registry: 'docker',
  versioning,
  source,
  manifests: [dockerfile, compose],
  readQueries: (queries) =>
    queries.map(({ name, requirement }) => imageDependency(requirement ? `${name}:${requirement}` : name)),
};
