import { DevtoolsError, z } from '@devtools/plugin-sdk';

export interface PackageQuery {
  name: string;
  requirement?: string;
  origin?: string;
}

const SECTION = /^(?:require|project|(?:\w+-?)?dependencies|dependency-groups)$/i;
const ORIGINS = {
  git: 'git',
  path: 'a local path',
  url: 'a URL',
  workspace: 'the workspace',
  source: 'another index',
  registry: 'another index',
};
const MAX_DEPTH = 4;

const text = z.union([z.string(), z.number().transform(String)]).nullish();
const table = z.record(z.string(), z.unknown());
const row = z.object({
  name: text,
  groupId: text,
  artifactId: text,
  group: text,
  owner: text,
  repo: text,
  url: text,
  path: text,
  repository: text,
  version: text,
  currentVersion: text,
  requirement: text,
});
const goModule = z.union([z.string(), z.object({ path: z.string() }).transform(({ path }) => path)]);
const goReplacements = z.object({ replace: z.array(z.object({ old: goModule })) });

function invalid(value: unknown): DevtoolsError {
  return new DevtoolsError(
    'invalid_argument',
    `data has an entry that names no package: ${JSON.stringify(value).slice(0, 100)}. Use {"name": "range"} or a list of names.`,
  );
}

function originIn(value: unknown): string | undefined {
  const details = table.safeParse(value).data;
  return Object.entries(ORIGINS).find(([key]) => details?.[key])?.[1];
}

/** One item of a list, in any ecosystem's words. */
function fromRow(value: unknown): PackageQuery {
  const { name, groupId, artifactId, group, owner, repo, url, path, repository, version, currentVersion, requirement } =
    row.safeParse(value).data ?? {};
  const whole = [
    groupId && artifactId && `${groupId}:${artifactId}`,
    group && name && `${group}:${name}`,
    owner && repo && `${owner}/${repo}`,
    repository && name && `${repository.replace(/\/$/, '')}/${name}`,
    url ?? name ?? path,
  ].find(Boolean);
  if (!whole) throw invalid(value);

  // Swift's rows may give the kind of requirement apart from its version: "upToNextMajor" and "1.2.0".
  const stated = version ?? currentVersion ?? '';
  const isKindOnly = requirement && !/\d/.test(requirement);
  // Where there is no name, `path` and `url` are the name; Swift's rows may have both `name` and `url`.
  const origin = name && !url ? originIn(value) : undefined;
  return {
    name: whole.trim(),
    requirement: isKindOnly ? `${requirement} ${stated}`.trim() : (requirement ?? stated),
    origin,
  };
}

/** A `{name: range}` pair, whose value may also be a table as in Cargo.toml and pyproject.toml. */
function fromPair(name: string, value: unknown): PackageQuery {
  const details = isGroup(value) ? table.safeParse(value).data : undefined;
  const requirement = text.safeParse(details ? details.version : value);
  if (!requirement.success) throw invalid({ [name]: value });
  return { name: name.trim(), requirement: requirement.data?.trim(), origin: originIn(details) };
}

/** A single item that was passed without its list. `path` and `url` alone are names of packages. */
function isRow(value: unknown): boolean {
  const { artifactId, owner, repo, group, name, url, path, version } = row.safeParse(value).data ?? {};
  return Boolean(artifactId ?? (owner && repo) ?? (group && name) ?? ((name ?? url ?? path) && version));
}

function isGroup(value: unknown): boolean {
  return typeof value === 'object' && value !== null;
}

/** The packages in `data`: a list, a `{name: range}` table, or a manifest's sections holding either. */
export function packagesIn(data: unknown, depth = 0): PackageQuery[] {
  if (depth > MAX_DEPTH) throw invalid(data);
  if (typeof data === 'string')
    return data.split(/\r?\n/).flatMap((line) => (line.trim() ? { name: line.trim() } : []));
  if (Array.isArray(data)) return data.flatMap((item) => (typeof item === 'string' ? packagesIn(item) : fromRow(item)));

  const entries = Object.entries(table.safeParse(data).data ?? {});
  const sections = entries.filter(([key, value]) => SECTION.test(key) && isGroup(value));
  if (sections.length === 0)
    return isRow(data) ? [fromRow(data)] : entries.map(([name, value]) => fromPair(name, value));

  const listed = sections.flatMap(([key, section]) => {
    // Python's extras and groups lie one level further down.
    const groups =
      /^optional-|-groups$/.test(key) && !Array.isArray(section) ? Object.values(table.parse(section)) : [];
    return (groups.length > 0 && groups.every(isGroup) ? groups : [section]).flatMap((group) =>
      packagesIn(group, depth + 1),
    );
  });
  const replaced = new Set(goReplacements.safeParse(data).data?.replace.map(({ old }) => old));
  return listed.map((query) => (replaced.has(query.name) ? { ...query, origin: 'a replacement' } : query));
}
