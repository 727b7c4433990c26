import type { Schema } from '@devtools/platform/database';
import { graph } from './001-graph.ts';

export const MEMORY_SCHEMA: Schema = { domain: 'memory', migrations: [graph] };
