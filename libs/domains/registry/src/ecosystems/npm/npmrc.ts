import { parse } from 'ini';

export type Npmrc = Record<string, string>;

/** Values stay as written: `${NAME}` is not expanded. */
export function parseNpmrc(text: string): Npmrc {
  return Object.fromEntries(Object.entries(parse(text)).filter(([, value]) => typeof value === 'string'));
}

export function registryFor(name: string, npmrc: Npmrc): string | undefined {
  return npmrc[`${name.split('/')[0]}:registry`] ?? npmrc.registry;
}
