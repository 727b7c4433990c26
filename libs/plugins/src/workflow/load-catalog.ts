import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from '@devtools/plugin-sdk';
import { parse } from 'yaml';
import { type Catalog, catalogSchema } from './catalog.ts';

/** The same step leads there from the source and from the bundle. */
export const BUILTIN_CATALOG = fileURLToPath(new URL('../workflow-catalog', import.meta.url));

const PROBLEMS_SHOWN = 5;

/** Later files add to earlier ones: maps merge, lists join, text replaces, and `false` removes an entry. */
export async function loadCatalog(paths: string[]): Promise<Catalog> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const documents = await Promise.all(files.map(readDocument));
  const { data, error } = catalogSchema.safeParse(documents.reduce(merge, {}));
  const problems = error
    ? error.issues.map(({ path, message }) => ({ path, message: message.replace(/^Invalid input: /, '') }))
    : linkProblems(data, (path) => documents.some((document) => valueAt(document, path) === false));
  if (data && problems.length === 0) return data;

  const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ path, message }) => {
    const file = files.findLast((_file, index) => valueAt(documents[index], path.slice(0, 2)) !== undefined);
    return [file, z.core.toDotPath(path), message].filter(Boolean).join(': ');
  });
  throw new Error(lines.join('\n'));
}

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  if (names.length === 0) throw new Error(`${path} holds no .yaml file.`);
  return names.toSorted().map((name) => join(path, name));
}

async function readDocument(file: string): Promise<unknown> {
  try {
    const document: unknown =
      parse((await readFile(file, 'utf8')).replace(/\r\n?/g, '\n'), { logLevel: 'error' }) ?? {};
    if (!isMap(document)) throw new Error('expected workflows, toolchains and tools');
    return document;
  } catch (cause) {
    throw new Error(`${file}: ${cause instanceof Error ? cause.message.split(':\n')[0] : 'not YAML'}`, { cause });
  }
}

function merge(base: unknown, added: unknown): unknown {
  if (Array.isArray(base)) return [...new Set([...base, added].flat())];
  if (!isMap(added)) return added;
  const merged = new Map(Object.entries(isMap(base) ? base : {}));
  for (const [key, value] of Object.entries(added)) {
    if (value === false) merged.delete(key);
    else if (value !== null) merged.set(key, merge(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

interface Problem {
  path: PropertyKey[];
  message: string;
}

/** Names that lead nowhere, and entries that nothing leads to. */
function linkProblems(catalog: Catalog, wasRemoved: (path: string[]) => boolean): Problem[] {
  if (Object.keys(catalog.workflows).length === 0) return [{ path: ['workflows'], message: 'expected at least one' }];

  function check(parents: string, children: 'toolchains' | 'tools', lists: [string, string[]][]): Problem[] {
    const dangling = lists.flatMap(([parent, names]) =>
      names
        .filter((name) => !Object.hasOwn(catalog[children], name) && !wasRemoved([children, name]))
        .map((name) => ({ path: [parents, parent], message: `"${name}" is not defined under ${children}` })),
    );
    const listed = new Set(lists.flatMap(([, names]) => names));
    const orphans = Object.keys(catalog[children]).filter((name) => !listed.has(name));
    return [
      ...dangling,
      ...orphans.map((name) => ({ path: [children, name], message: `none of the ${parents} lists it` })),
    ];
  }
  return [
    ...check(
      'workflows',
      'toolchains',
      Object.entries(catalog.workflows).map(([name, { toolchains }]) => [name, toolchains]),
    ),
    ...check(
      'toolchains',
      'tools',
      Object.entries(catalog.toolchains).map(([name, { tools }]) => [name, tools]),
    ),
  ];
}

function valueAt(document: unknown, path: PropertyKey[]): unknown {
  return path.reduce((node, key) => (isMap(node) ? node[key] : undefined), document);
}

function isMap(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
