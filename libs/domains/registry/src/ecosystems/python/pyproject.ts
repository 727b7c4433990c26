import { parse } from 'smol-toml';
import { z } from 'zod';
import { type Dependency, type ManifestReader, takenFrom, unresolved } from '../../manifests/dependency.ts';
import { normaliseName } from '../../names.ts';
import { listOf, optionalText, tableOf } from '../../parsing/schemas.ts';
import { indexes, readRequirement } from './requirement.ts';

const lines = listOf(z.string());
const placement = z.looseObject({ version: optionalText, source: optionalText, index: optionalText });
const entries = tableOf(listOf(z.union([z.string().transform((version): Placement => ({ version })), placement])));
const index = z.object({
  name: optionalText,
  url: z.string().default('https://pypi.org/simple'),
  priority: optionalText,
  default: z.boolean().optional(),
  explicit: z.boolean().optional(),
});
const poetry = z.object({
  dependencies: entries,
  'dev-dependencies': entries,
  group: tableOf(z.object({ dependencies: entries })),
  source: listOf(index),
});
const uv = z.object({
  'dev-dependencies': lines,
  sources: entries,
  index: listOf(index),
  'index-url': optionalText,
  'extra-index-url': lines,
  'no-index': z.boolean().optional(),
});
const pdm = z.object({ 'dev-dependencies': tableOf(lines), source: listOf(index) });
const hatch = z.object({
  envs: tableOf(z.object({ dependencies: lines, 'extra-dependencies': lines, 'env-vars': tableOf(z.string()) })),
});
const schema = z.object({
  project: z
    .object({ name: optionalText, dynamic: lines, dependencies: lines, 'optional-dependencies': tableOf(lines) })
    .prefault({}),
  'dependency-groups': tableOf(lines),
  'build-system': z.object({ requires: lines }).prefault({}),
  tool: z
    .object({ poetry: poetry.prefault({}), uv: uv.prefault({}), pdm: pdm.prefault({}), hatch: hatch.prefault({}) })
    .prefault({}),
});

type Placement = z.infer<typeof placement>;
type Pyproject = z.infer<typeof schema>;

const ORIGINS = { git: 'git', path: 'a local path', url: 'a URL', workspace: 'the workspace' };

function standardDependencies({ project, tool, ...rest }: Pyproject): Dependency[] {
  const groups = [project['optional-dependencies'], rest['dependency-groups'], tool.pdm['dev-dependencies']];
  const all = [
    ...project.dependencies,
    ...groups.flatMap((group) => Object.values(group).flat()),
    ...tool.uv['dev-dependencies'],
    ...rest['build-system'].requires,
  ];
  // An extra may name the project itself, to include another extra.
  return [...all.map((line) => readRequirement(line.trim())), ...hatchDependencies(tool)].filter(
    ({ name }) => normaliseName(name) !== normaliseName(project.name ?? ''),
  );
}

function hatchDependencies(tool: Pyproject['tool']): Dependency[] {
  const environments = Object.values(tool.hatch.envs);
  // Environments inherit from one another, so an index in any may hold the packages of all.
  const variables = environments.flatMap((environment) => Object.keys(environment['env-vars']));
  const indexVariable = variables.find((name) => /^(?:PIP|UV)_.*(?:INDEX|FIND_LINKS)/i.test(name));
  return environments
    .flatMap((environment) => [...environment.dependencies, ...environment['extra-dependencies']])
    .map((line) => {
      const unknown = indexVariable ?? /\{.*\}/.exec(line)?.[0];
      return { ...readRequirement(line.trim()), ...(unknown && { skipReason: unresolved(unknown) }) };
    });
}

function flatten(table: Record<string, Placement[]>): [string, Placement][] {
  return Object.entries(table).flatMap(([name, all]) => all.map((one): [string, Placement] => [name, one]));
}

/** Where a dependency comes from, by its own entry or else by the project's indexes. */
function sourceOf({ tool }: Pyproject, placed: Placement = {}): Partial<Dependency> {
  const origin = Object.entries(ORIGINS).find(([key]) => key in placed)?.[1];
  if (origin) return { skipReason: takenFrom(origin) };

  if (tool.uv['no-index']) return { skipReason: takenFrom('find-links') };

  const declared = [...tool.poetry.source, ...tool.uv.index, ...tool.pdm.source];
  const named = placed.source ?? placed.index;
  if (named) {
    const url = declared.find(({ name }) => name?.toLowerCase() === named.toLowerCase())?.url;
    if (url) return { registries: [url] };
    return named.toLowerCase() === 'pypi' ? {} : { skipReason: unresolved(`the index ${named}`) };
  }

  const general = declared.filter(({ explicit, priority }) => !explicit && priority !== 'explicit');
  // A primary source turns PyPI off in Poetry.
  const primary = tool.poetry.source.findLast(({ priority = 'primary' }) => /primary|default/.test(priority));
  const inPlaceOfPypi = tool.pdm.source.find(({ name }) => name === 'pypi');
  const main = (general.find((entry) => entry.default) ?? primary ?? inPlaceOfPypi)?.url ?? tool.uv['index-url'];
  return indexes(
    main,
    [...general.map(({ url }) => url), ...tool.uv['extra-index-url']].filter((url) => url !== main),
  );
}

function read(text: string): Dependency[] {
  const file = schema.parse(parse(text));
  const { dependencies, 'dev-dependencies': development, group } = file.tool.poetry;
  const poetryEntries = [dependencies, development, ...Object.values(group).map((table) => table.dependencies)]
    .flatMap(flatten)
    .filter(([name]) => name !== 'python');
  const placements = new Map(
    [...flatten(dependencies), ...flatten(file.tool.uv.sources)].map(([name, placed]) => [normaliseName(name), placed]),
  );

  const standard = standardDependencies(file).map((dependency) => ({
    ...sourceOf(file, placements.get(normaliseName(dependency.name))),
    ...dependency,
  }));
  // An entry without a version only says where a standard dependency comes from.
  const standardNames = new Set(standard.map(({ name }) => normaliseName(name)));
  const poetryOnly = poetryEntries
    .filter(([name, { version }]) => version ?? !standardNames.has(normaliseName(name)))
    .map(([name, placed]) => ({ ecosystem: 'python', name, requirement: placed.version, ...sourceOf(file, placed) }));
  // Poetry is the one backend that keeps dynamic dependencies in this file.
  const dynamic = file.project.dynamic
    .filter((field) => field.endsWith('dependencies') && poetryEntries.length === 0)
    .map((name) => ({
      ecosystem: 'python',
      name,
      skipReason: 'set by the build backend: check the file that it reads',
    }));
  return [...standard, ...poetryOnly, ...dynamic];
}

export const pyproject: ManifestReader = {
  kind: 'pyproject.toml',
  recognises: (fileName) => fileName.endsWith('pyproject.toml'),
  read,
};
