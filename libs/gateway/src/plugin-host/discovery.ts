import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expandPath, type Settings } from '@devtools/platform/config';

const MODULE = /\.[cm]?[jt]s$/;
/** Hidden files, a plugin's helpers, its tests and its types. */
const NOT_A_PLUGIN = /^[._]|^node_modules$|\.(test|spec|d)\.[cm]?[jt]s$/;
const FOLDER_ENTRIES = ['package.json', 'index.ts', 'index.mts', 'index.js', 'index.mjs'];

export function configFolder({ DEVTOOLS_CONFIG, DEVTOOLS_DATA_DIR }: Settings): string {
  return DEVTOOLS_CONFIG ? dirname(DEVTOOLS_CONFIG) : DEVTOOLS_DATA_DIR;
}

/** The absolute paths and the package names of the operator's plugins. Only a flag's path starts at the working folder. */
export function discoverPlugins(settings: Settings): string[] {
  const ownFolder = join(settings.DEVTOOLS_DATA_DIR, 'plugins');
  const sources = [
    ...settings.MCP_PLUGINS.map((source) => locate(source, process.cwd())),
    ...settings.file.plugins.map((source) => locate(source, configFolder(settings))),
    ...(existsSync(ownFolder) ? pluginsIn(ownFolder) : []),
  ];
  return [...new Set(sources.flatMap((source) => (isCollection(source) ? pluginsIn(source) : source)))];
}

/** By its spelling alone, so that a repository cannot supply a folder in place of a package. */
function locate(source: string, base: string): string {
  const isPath = /^[.~/]/.test(source) || MODULE.test(source) || (source.includes('/') && !source.startsWith('@'));
  return isPath ? expandPath(source, base) : source;
}

function pluginsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !NOT_A_PLUGIN.test(name))
    .map((name) => join(folder, name))
    .filter((path) => (isFolder(path) ? !isCollection(path) : MODULE.test(path)))
    .toSorted();
}

/** A folder of plugins, as against a plugin that is a folder. */
function isCollection(source: string): boolean {
  return source.startsWith('/') && isFolder(source) && !FOLDER_ENTRIES.some((entry) => existsSync(join(source, entry)));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
