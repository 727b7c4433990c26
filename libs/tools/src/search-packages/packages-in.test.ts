import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packagesIn } from './packages-in.ts';

it.each([
  [{ path: '^0.12', url: '^0.11' }, ['path ^0.12', 'url ^0.11']],
  [{ name: 'react', version: '^18' }, ['react ^18']],
  [{ groupId: 'junit', artifactId: 'junit' }, ['junit:junit']],
  [
    { name: 'app', version: '1.0.0', scripts: { test: 'x' }, dependencies: { a: 1 }, peerDependencies: { b: null } },
    ['a 1', 'b'],
  ],
  [
    [
      { name: 'a', git: 'https://git.test/a' },
      { name: 'b', path: '../b' },
    ],
    ['a git', 'b a local path'],
  ],
  [
    {
      require: [{ path: 'a', version: 'v1' }, { path: 'b' }, { path: 'c' }],
      replace: [{ old: 'a', new: '../a' }, { old: { path: 'b' } }],
    },
    ['a v1 a replacement', 'b a replacement', 'c'],
  ],
  [{ optionalDependencies: { a: '1' } }, ['a 1']],
  [{ project: { dependencies: ['a>=1'], 'optional-dependencies': { cli: ['b'] } } }, ['a>=1', 'b']],
  [{ a: { version: '1', features: ['x'] }, b: { version: '1', path: '../b' } }, ['a 1', 'b 1 a local path']],
  [
    ['a\r\nb', ' '],
    ['a', 'b'],
  ],
])('finds the packages in %j', (data, expected) => {
  expect(packagesIn(data).map((query) => Object.values(query).filter(Boolean).join(' '))).toEqual(expected);
});

it('gives names or one clear error for any JSON', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (value) => {
    for (const data of [value, { 'optional-dependencies': value }]) {
      try {
        for (const { name } of packagesIn(data)) expect(name).toBeTypeOf('string');
      } catch (error) {
        expect(error.message).toMatch(/^data has an entry that names no package/);
      }
    }
  });
  fc.assert(property, { seed: 4 });
});
