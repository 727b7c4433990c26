import type { RegistryService } from '@devtools/contracts/registry';
import type { Client } from '@devtools/platform/rpc';
import { DevtoolsError } from '@devtools/plugin-sdk';
import type { Input } from './input.ts';
import { type PackageQuery, packagesIn } from './packages-in.ts';

export type Registry = Client<typeof RegistryService>;

/** `data` wins over `query`. */
export function packagesOf({ data, query = '' }: Input): PackageQuery[] {
  const listed = packagesIn(data);
  const packages = listed.length > 0 ? listed : packagesIn(query);
  if (packages.length === 0)
    throw new DevtoolsError('invalid_argument', 'Name a package in query, or several in data.');
  return packages;
}

export function registryUrlOf({ ecosystem, registry = '', customRegistry = '' }: Input): string {
  const name = registry.toLowerCase();
  if (name === 'custom' && !customRegistry)
    throw new DevtoolsError('invalid_argument', 'Give the address of the registry in registry.');
  if (name === 'custom' || name === '') return customRegistry;
  if (ecosystem === 'docker' && name === 'ghcr') return 'ghcr.io';
  if (/^(?:npm|pypi|go|maven|gradle|swift|github|crates\.io|nuget|rubygems|helm|docker(?:hub|\.io)?)$/.test(name))
    return '';
  if (name.includes('://') || (ecosystem === 'docker' && /[.:]/.test(name))) return registry;
  throw new DevtoolsError('invalid_argument', 'registry must be a URL, or dockerhub or ghcr for docker.');
}
