import { expect, test } from 'vitest';
import { isOlder } from './presence.ts';

test('versions are in the order of their releases', () => {
  const versions = ['0.9.0', '0.10.0-rc.2', '0.10.0-rc.10', '0.10.0', '1.0.0'];
  for (const [i, a] of versions.entries()) for (const [j, b] of versions.entries()) expect(isOlder(a, b)).toBe(i < j);
});
