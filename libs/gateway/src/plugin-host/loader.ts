import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Settings } from '@devtools/platform/config';
import * as sdk from '@devtools/plugin-sdk';
import { createJiti, type Jiti } from 'jiti';
import { configFolder } from './discovery.ts';

const SDK_NAME = 'mcp-devtools-platform/plugin';

/** Imports plugins in TypeScript or JavaScript, with no build and nothing installed beside them. */
export class PluginLoader {
  private readonly jiti: Jiti;
  /** Packages are looked for beside config.yaml, then beside the product. */
  private readonly packageRoots: string[];

  constructor(settings: Settings) {
    this.packageRoots = [pathToFileURL(join(configFolder(settings), 'config.yaml')).href, import.meta.url];
    this.jiti = createJiti(import.meta.url, {
      // This very copy, so that the plugin's errors and schemas are the gateway's own classes.
      virtualModules: { [SDK_NAME]: sdk },
      // The default is a folder that other users of the machine can write to.
      fsCache: join(settings.DEVTOOLS_DATA_DIR, 'cache/plugins'),
    });
  }

  async load(source: string): Promise<sdk.Plugin> {
    const entry = this.resolve(source, this.packageRoots);
    if (!entry)
      throw new Error(
        source.startsWith('/') ? 'There is no such file.' : 'There is no such package; a path begins with ./',
      );

    const plugin = await this.jiti.import<Partial<sdk.Plugin>>(entry, { default: true });
    if (!isPlugin(plugin))
      throw new Error('Its default export must come from definePlugin, with a name of letters, digits, - and _.');
    const missing = plugin.dependencies?.filter((name) => !this.resolve(name, [entry])) ?? [];
    if (missing.length > 0)
      throw new Error(`It needs packages that are not installed beside it: npm install ${missing.join(' ')}`);
    return plugin;
  }

  private resolve(specifier: string, roots: string[]): string | undefined {
    return roots.map((parentURL) => this.jiti.esmResolve(specifier, { parentURL, try: true })).find(Boolean);
  }
}

function isPlugin(value: Partial<sdk.Plugin> | undefined): value is sdk.Plugin {
  return typeof value?.setup === 'function' && /^[\w-]+$/.test(value.name ?? '');
}
