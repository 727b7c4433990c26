import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

/** `apps/NAME/src/main.ts` builds to `dist/NAME/main.js`, and any `NAME.worker.ts` to `dist/workers/NAME.js`. */
export function entryPoints(): Record<string, string> {
  const apps = readdirSync('apps').map((app) => [`${app}/main`, join('apps', app, 'src/main.ts')] as const);
  const workers = readdirSync('libs', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.worker.ts') && !path.includes('node_modules'))
    .map((path) => [`workers/${basename(path, '.worker.ts')}`, join('libs', path)] as const);
  return Object.fromEntries([...apps.filter(([, source]) => existsSync(source)), ...workers]);
}
