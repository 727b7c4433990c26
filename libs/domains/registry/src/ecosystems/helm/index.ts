import { readPlainQueries } from '../../manifests/dependency.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { chartYaml, fromChartUrl } from './chart-yaml.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const helm: Ecosystem = {
  id: 'helm',
  registry: 'helm',
  versioning,
  source,
  manifests: [chartYaml],
  readQueries: (queries) => readPlainQueries('helm', queries).map(fromChartUrl),
};
