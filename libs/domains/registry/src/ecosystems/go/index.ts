import { readPlainQueries } from '../../manifests/dependency.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { goMod } from './go-mod.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const go: Ecosystem = {
  id: 'go',
  registry: 'go',
  osv: 'Go',
  versioning,
  source,
  manifests: [goMod],
  readQueries: (queries) => readPlainQueries('go', queries),
};
