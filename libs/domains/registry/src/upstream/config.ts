import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '@devtools/platform/config';
import { basicAuthorization } from '@devtools/platform/http/basic-authorization';
import { NpmConfig } from '../ecosystems/npm/npm-config.ts';
import { normaliseName } from '../names.ts';
import { isBeneath } from './urls.ts';

type RegistryEntry = Settings['file']['registries'][number];

function globToRegExp(glob: string): RegExp {
  return new RegExp(
    `^${normaliseName(glob)
      .replaceAll(/[^\w*]/g, '\\$&')
      .replaceAll('*', '.*')}$`,
  );
}

/** What the operator has said about registries: where they are, how to log in, and which names are private. */
export class RegistryConfig {
  readonly npm: NpmConfig;
  private readonly privateNames: RegExp[];

  constructor(readonly settings: Settings) {
    this.npm = new NpmConfig(settings.NPM_CONFIG_REGISTRY ?? (process.env.npm_config_registry || undefined), {
      userFile: settings.NPM_CONFIG_USERCONFIG ?? join(homedir(), '.npmrc'),
      projectFolder: process.cwd(),
      env: process.env,
    });
    const goPrefixes = settings.GOPRIVATE.flatMap((prefix) => [prefix, `${prefix.replace(/\/$/, '')}/*`]);
    this.privateNames = [...settings.file.registries.flatMap((entry) => entry.private), ...goPrefixes].map(
      globToRegExp,
    );
  }

  /** By any spelling, so that none slips out. */
  isPrivate(name: string): boolean {
    return this.privateNames.some((pattern) => pattern.test(normaliseName(name)));
  }

  /** The most specific `registries:` entry that covers an address. */
  entryFor(url: string): RegistryEntry | undefined {
    return this.settings.file.registries
      .filter((entry) => isBeneath(url, entry.url))
      .sort((a, b) => b.url.length - a.url.length)[0];
  }

  hasEntryAt(origin: string): boolean {
    return this.settings.file.registries.some((entry) => new URL(entry.url).origin === origin);
  }

  authorizationFor(url: string): string | undefined {
    const { username, password, token } = this.entryFor(url) ?? {};
    if (username) return basicAuthorization(username, password ?? token ?? '');
    return token ? `Bearer ${token}` : undefined;
  }
}
