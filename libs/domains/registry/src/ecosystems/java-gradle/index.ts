import type { Ecosystem } from '../ecosystem.ts';
import { source } from '../java-maven/source.ts';
import { buildScript } from './build-script.ts';
import { readGradleQuery } from './plugin.ts';
import { versionCatalog } from './version-catalog.ts';
import { versioning } from './versioning.ts';

export const javaGradle: Ecosystem = {
  id: 'java-gradle',
  registry: 'gradle',
  osv: 'Maven',
  versioning,
  source,
  manifests: [buildScript, versionCatalog],
  readQueries: (queries) => queries.map(readGradleQuery),
};
