import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Settings } from '@devtools/platform/config';
import * as sdk from '@devtools/plugin-sdk';
import { createJiti, type Jiti } from 'jiti';
import { configFolder, entryOf, isFolder, ownPluginsFolder } from './discovery.ts';
import { requirePlugin } from './shape.ts';

export const SDK_NAME = 'mcp-devtools-platform/plugin';

/** Imports plugins in TypeScript or JavaScript, with no build and nothing installed beside them. */
export class PluginLoader {
  private readonly jiti: Jiti;
  /** Packages are looked for beside config.yaml, in the data folder, then beside the product. */
  private readonly packageRoots: string[];

  constructor(settings: Settings, moreModules: Record<string, unknown> = {}) {
    this.packageRoots = [inside(configFolder(settings)), inside(ownPluginsFolder(settings)), import.meta.url];
    this.jiti = createJiti(import.meta.url, {
      virtualModules: { [SDK_NAME]: sdk, ...moreModules },
      // The default is a folder that other users of the machine can write to.
      fsCache: join(settings.DEVTOOLS_DATA_DIR, 'cache/plugins'),
    });
  }

  /** The URL of the module that a path or a package name stands for. */
  locate(source: string): string {
    if (!source.startsWith('/'))
      return this.resolve(source, this.packageRoots) ?? fail('There is no such package; a path begins with ./');
    if (!isFolder(source)) return this.resolve(source, [import.meta.url]) ?? fail('There is no such file.');
    const entry = entryOf(source);
    return (
      (entry && this.resolve(entry, [inside(source)])) ??
      fail('It has no index file, and no file that `exports` or `main` names in its package.json.')
    );
  }

  import(entry: string): Promise<unknown> {
    return this.jiti.import(entry, { default: true });
  }

  async load(entry: string): Promise<sdk.Plugin> {
    const plugin = await this.import(entry);
    requirePlugin(plugin);
    return plugin;
  }

  requireDependencies({ dependencies = [] }: sdk.Plugin, entry: string): void {
    const missing = dependencies.filter((name) => !this.resolve(name, [entry]));
    if (missing.length > 0)
      fail(`It needs packages that are not installed beside it: npm install ${missing.join(' ')}`);
  }

  private resolve(specifier: string, roots: string[]): string | undefined {
    return roots.map((parentURL) => this.jiti.esmResolve(specifier, { parentURL, try: true })).find(Boolean);
  }
}

function inside(folder: string): string {
  return pathToFileURL(join(folder, 'package.json')).href;
}

function fail(reason: string): never {
  throw new Error(reason);
}
