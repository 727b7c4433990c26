import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

/** Files and folders that the product reads at run time through `distPath`: where in `dist/`, and from where. */
const ASSETS: Record<string, string> = {
  console: 'apps/console/dist',
  'workflow-catalog': 'libs/plugins/src/workflow-catalog',
};

export function copyAssets(): Plugin {
  return {
    name: 'copy-assets',
    writeBundle() {
      for (const [target, source] of Object.entries(ASSETS)) cpSync(source, join('dist', target), { recursive: true });
    },
  };
}
