import { z } from '@devtools/plugin-sdk';

const ECOSYSTEMS = [
  'npm',
  'python',
  'python-pyproject',
  'go',
  'java-maven',
  'java-gradle',
  'swift',
  'docker',
  'github-actions',
  'bedrock',
  'rust',
  'nuget',
  'rubygems',
  'helm',
] as const;

/** What agents say when they name the registry or the build tool. */
const OTHER_NAMES = new Map(
  Object.entries({
    pypi: 'python',
    pip: 'python',
    golang: 'go',
    maven: 'java-maven',
    gradle: 'java-gradle',
    cargo: 'rust',
    'crates.io': 'rust',
    ruby: 'rubygems',
  }),
);

const constraint = z.object({
  majorVersion: z
    .number()
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .optional(),
  excludePackage: z.boolean().optional(),
});

export const input = z.object({
  ecosystem: z.preprocess((name) => OTHER_NAMES.get(String(name).toLowerCase()) ?? name, z.enum(ECOSYSTEMS)),
  query: z
    .string()
    .trim()
    .optional()
    .describe('name[@range], group:artifact, owner/repo[@ref], image[:tag], git or chart URL, or model words'),
  data: z
    .union([z.record(z.string(), z.unknown()), z.array(z.unknown())])
    .optional()
    .meta({ description: 'Many at once: {name: version or range}', listAs: { type: 'object' } }),
  constraints: z
    .record(z.string(), constraint)
    .default({})
    .meta({ description: '{name: {majorVersion?, excludePackage?}}', listAs: { type: 'object' } }),
  action: z
    .enum(['list', 'search', 'get', 'tags', 'info'])
    .optional()
    .describe('bedrock: list, search, get. docker: tags, info'),
  limit: z.number().int().min(1).optional().describe('Of tags (10) or models'),
  registry: z.string().trim().optional().describe('URL of another registry; docker also takes ghcr'),
  includeDetails: z.boolean().optional().describe('Adds description, licence, links, date and more advisories'),
  customRegistry: z.string().trim().optional(),
  filterTags: z.array(z.string()).default([]),
});

export type Input = z.output<typeof input>;
