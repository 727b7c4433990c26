import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expandPath, type Settings } from '@devtools/platform/config';

const MODULE = /\.[cm]?[jt]s$/;
/** Hidden files, a plugin's helpers, its tests and its types. */
const NOT_A_PLUGIN = /^[._]|^node_modules$|\.(test|spec|d)\.[cm]?[jt]s$/;
const INDEX_FILES = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `index.${extension}`);

export function configFolder({ DEVTOOLS_CONFIG, DEVTOOLS_DATA_DIR }: Settings): string {
  return DEVTOOLS_CONFIG ? dirname(DEVTOOLS_CONFIG) : DEVTOOLS_DATA_DIR;
}

export function ownPluginsFolder({ DEVTOOLS_DATA_DIR }: Settings): string {
  return join(DEVTOOLS_DATA_DIR, 'plugins');
}

/** The absolute paths and package names that the operator gave. Only a flag's path starts at the working folder. */
export function pluginSources(settings: Settings): string[] {
  return [
    ...settings.MCP_PLUGINS.map((source) => locate(source, process.cwd())),
    ...settings.file.plugins.map((source) => locate(source, configFolder(settings))),
    ...[ownPluginsFolder(settings)].filter((folder) => existsSync(folder)),
  ];
}

/** The source itself, unless it is a folder of plugins. */
export function pluginsIn(source: string): string[] {
  if (!source.startsWith('/') || !isFolder(source) || entryOf(source)) return [source];
  return readdirSync(source)
    .filter((name) => !NOT_A_PLUGIN.test(name))
    .map((name) => join(source, name))
    .filter((path) => (isFolder(path) ? existsSync(join(path, 'package.json')) || entryOf(path) : MODULE.test(path)))
    .toSorted();
}

/** How a module inside the folder would import its plugin. A package.json that only lists dependencies names none. */
export function entryOf(folder: string): string | undefined {
  const manifest = join(folder, 'package.json');
  const { name, exports, main } = existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')) : {};
  if (name && exports) return name;
  return [main, ...INDEX_FILES].flatMap((file) => (file ? join(folder, file) : [])).find((path) => existsSync(path));
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** By its spelling alone, so that a repository cannot supply a folder in place of a package. */
function locate(source: string, base: string): string {
  const isPath = !source.startsWith('@') && (/^[.~]|\//.test(source) || MODULE.test(source));
  return isPath ? expandPath(source, base) : source;
}
