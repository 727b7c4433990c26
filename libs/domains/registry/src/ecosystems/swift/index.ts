import type { Ecosystem } from '../ecosystem.ts';
import { packageSwift, swiftDependency } from './package-swift.ts';
import { source } from './source.ts';
import { versioning } from './versioning.ts';

export const swift: Ecosystem = {
  id: 'swift',
  registry: 'swift',
  osv: 'SwiftURL',
  versioning,
  source,
  manifests: [packageSwift],
  readQueries: (queries) => queries.map(({ name, requirement }) => swiftDependency(name, requirement || undefined)),
};
