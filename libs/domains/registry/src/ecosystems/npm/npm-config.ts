import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import registryAuthToken from 'registry-auth-token';
import registryUrl from 'registry-auth-token/registry-url.js';
import { remembering } from '../../remembering.ts';
import { type Npmrc, parseNpmrc, registryFor } from './npmrc.ts';

export const PUBLIC_REGISTRY = registryUrl('', {});

export interface NpmrcPlaces {
  userFile: string;
  projectFolder: string;
  env: Record<string, string | undefined>;
}

function readNpmrc(path: string): Npmrc {
  try {
    return parseNpmrc(readFileSync(path, 'utf8'));
  } catch {
    return {};
  }
}

function entriesWhere(npmrc: Npmrc, test: (key: string, value: string) => boolean): Npmrc {
  return Object.fromEntries(Object.entries(npmrc).filter(([key, value]) => test(key, value)));
}

function expanded(npmrc: Npmrc, env: NpmrcPlaces['env']): Npmrc {
  function fill(text: string): string {
    return text.replaceAll(/\$\{(\w+)\??\}/g, (_, name: string) => env[name] ?? '');
  }
  return Object.fromEntries(Object.entries(npmrc).map(([key, value]) => [fill(key), fill(value)]));
}

/** The library would hand an unscoped `_auth` to any address, so it is shown only the scoped keys. */
function scopedAuthorization(url: string, npmrc: Npmrc): string | undefined {
  const found = registryAuthToken(url, { recursive: true, npmrc: entriesWhere(npmrc, (key) => key.startsWith('//')) });
  return found && `${found.type} ${found.token}`;
}

/**
 * npm's registries and logins. The user's .npmrc is trusted. The project's may belong to any repository that an editor
 * opens, so it reads no variable, and the addresses that it alone names are guarded like a caller's.
 */
export class NpmConfig {
  /** Whether the user named this registry or has a login for it. */
  readonly isTrusted = remembering((url) => this.isUsers(url));
  readonly authorization = remembering((url) => this.findLogin(url));
  private readonly user: Npmrc;
  private readonly project: Npmrc;
  private readonly merged: Npmrc;

  constructor(registry: string | undefined, { userFile, projectFolder, env }: NpmrcPlaces) {
    const projectFile = join(projectFolder, '.npmrc');
    const fromSettings: Npmrc = registry ? { registry } : {};
    this.user = { ...expanded(readNpmrc(userFile), env), ...fromSettings };
    this.project = projectFile === userFile ? {} : readNpmrc(projectFile);
    this.merged = { ...this.user, ...this.project, ...fromSettings };
  }

  registryFor(name: string): string | undefined {
    return registryFor(name, this.merged);
  }

  private isUsers(url: string): boolean {
    const named = Object.values(entriesWhere(this.user, (key) => /(?:^|:)registry$/.test(key)));
    return named.some((own) => isSameRegistry(own, url)) || scopedAuthorization(url, this.user) !== undefined;
  }

  private findLogin(url: string): string | undefined {
    // The library reads `$NAME` from the environment.
    const literal = entriesWhere(this.project, (_key, value) => !value.startsWith('$'));
    const { _auth: legacy, registry = PUBLIC_REGISTRY } = this.user;
    const unscoped = legacy && isSameRegistry(registry, url) ? `Basic ${legacy}` : undefined;
    return scopedAuthorization(url, literal) ?? scopedAuthorization(url, this.user) ?? unscoped;
  }
}

function isSameRegistry(a: string, b: string): boolean {
  return a.replace(/\/$/, '') === b.replace(/\/$/, '');
}
