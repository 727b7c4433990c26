import { readPlainQueries } from '../../manifests/dependency.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { cargoToml } from './cargo-toml.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const rust: Ecosystem = {
  id: 'rust',
  registry: 'crates.io',
  osv: 'crates.io',
  versioning,
  source,
  manifests: [cargoToml],
  readQueries: (queries) => readPlainQueries('rust', queries),
};
