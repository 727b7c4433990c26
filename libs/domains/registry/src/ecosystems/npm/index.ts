import { readPlainQueries } from '../../manifests/dependency.ts';
import { semverVersioning } from '../../versioning/semver.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { npmDependency, packageJson } from './package-json.ts';
import { source } from './source.ts';

export const npm: Ecosystem = {
  id: 'npm',
  registry: 'npm',
  osv: 'npm',
  versioning: semverVersioning,
  source,
  manifests: [packageJson],
  readQueries: (queries) =>
    readPlainQueries('npm', queries).map(({ name, requirement }) => npmDependency(name, requirement)),
};
