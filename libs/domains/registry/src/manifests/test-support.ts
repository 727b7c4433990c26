import { readManifest } from './read-manifest.ts';

/** Each dependency as one line: `name requirement @registries !skipped (note)`, with `+` where it may fall back. */
export function read(fileName: string, content: string, npmrc?: string): string[] {
  return readManifest({ fileName, content, npmrc }).map(
    ({ name, requirement, registries, fallsBack, skipReason, note }) => {
      if (skipReason) return `${name} !${skipReason.replace(/^comes from (.*), not from a registry$/, '$1')}`;
      const source = registries?.length && `@${registries.join(',')}${fallsBack ? '+' : ''}`;
      return [name, requirement, source, note && `(${note})`].filter(Boolean).join(' ');
    },
  );
}
