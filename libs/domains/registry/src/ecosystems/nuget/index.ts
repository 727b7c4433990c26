import { readPlainQueries } from '../../manifests/dependency.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { projectFile } from './project-file.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const nuget: Ecosystem = {
  id: 'nuget',
  registry: 'nuget',
  osv: 'NuGet',
  versioning,
  source,
  manifests: [projectFile],
  readQueries: (queries) => readPlainQueries('nuget', queries),
};
