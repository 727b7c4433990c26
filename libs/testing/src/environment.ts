import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import getPort from 'get-port';

/** An undefined value unsets the variable. */
export type Env = Record<string, string | undefined>;

export const ROOT = resolve(import.meta.dirname, '../../..');

/** The discard port, on which nothing listens. */
const NOWHERE = 'http://127.0.0.1:9';
const UPSTREAM_SETTINGS = [
  'NPM_CONFIG_REGISTRY',
  'PIP_INDEX_URL',
  'GOPROXY',
  'MAVEN_REPOSITORIES',
  'CARGO_INDEX_URL',
  'NUGET_SOURCE_URL',
  'RUBYGEMS_URL',
  'GITHUB_SERVER_URL',
  'DOCKER_HUB_URL',
  'MODELS_CATALOG_URL',
  'SHADCN_BASE_URL',
  'BRAVE_BASE_URL',
  'DUCKDUCKGO_BASE_URL',
  'OPENWEATHER_BASE_URL',
];

/** An environment with a home of its own, in which no upstream has its default address. */
export function isolatedEnv(home: string, overrides: Env = {}): Env {
  return {
    PATH: process.env.PATH,
    TMPDIR: process.env.TMPDIR,
    HOME: home,
    ...Object.fromEntries(UPSTREAM_SETTINGS.map((name) => [name, NOWHERE])),
    OSV_URL: 'off',
    ...overrides,
  };
}

export function builtApp(name: string): string {
  return join(ROOT, 'dist', name, 'main.js');
}

export function temporaryFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'devtools-')));
}

export function freePort(): Promise<number> {
  return getPort({ host: '127.0.0.1' });
}
