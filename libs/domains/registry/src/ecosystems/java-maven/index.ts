import type { Ecosystem } from '../ecosystem.ts';
import { readCoordinates } from './coordinates.ts';
import { pom } from './pom.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const javaMaven: Ecosystem = {
  id: 'java-maven',
  registry: 'maven',
  osv: 'Maven',
  versioning,
  source,
  manifests: [pom],
  readQueries: (queries) => queries.map((query) => readCoordinates('java-maven', query)),
};
