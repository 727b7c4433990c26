import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { isFolder } from '../plugin-host/discovery.ts';
import { PluginLoader, SDK_NAME } from '../plugin-host/loader.ts';
import * as harness from './harness.ts';

const TEST_FILE = /^(?!(.*\/)?node_modules\/).*\.test\.[cm]?[jt]s$/;

/** Imports `node:test` files as plugins are imported. Node's runner then reports, and sets the exit code. */
export async function runPluginTests(paths: string[], settings: Settings): Promise<void> {
  const files = paths.flatMap((path) => testsIn(resolve(path)));
  if (files.length === 0) throw new DevtoolsError('not_found', `There is no NAME.test.ts in ${paths.join(', ')}.`);
  const loader = new PluginLoader(settings, { [`${SDK_NAME}/testing`]: harness });
  for (const file of files) await loader.import(file);
}

function testsIn(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => TEST_FILE.test(name)).map((name) => join(path, name));
}
