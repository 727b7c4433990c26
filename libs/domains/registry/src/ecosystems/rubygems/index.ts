import { readPlainQueries } from '../../manifests/dependency.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { gemfile } from './gemfile.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const rubygems: Ecosystem = {
  id: 'rubygems',
  registry: 'rubygems',
  osv: 'RubyGems',
  versioning,
  source,
  manifests: [gemfile],
  readQueries: (queries) => readPlainQueries('rubygems', queries),
};
