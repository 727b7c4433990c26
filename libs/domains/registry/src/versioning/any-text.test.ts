import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ecosystems } from '../ecosystems/index.ts';
import { choose, updateType } from '../lookup/choose.ts';
import { ranked } from '../upstream/listing.ts';

const NUMBERS = ['0', '1', '2', '02', '1.2', '1.2.3', '2.0.0', '20040616', '9007199254740991', '9'.repeat(30)];
const MARKS = ['.', '.', '-', '+', '_', '!', '*', '.*', 'x', 'v', 'rc', 'dev', 'post', 'jre', ' ', '\n', 'é'];
const OPERATORS = ['^', '~', '~>', '~=', '=', '==', '===', '!=', '>', '>=', '<', '<=', ',', '||', ' - ', '..<'];
const BRACKETS = ['[', ']', '(', ')', 'from: ', '@', ':', '/'];

function textOf(...pieces) {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
}

const version = fc.tuple(fc.constantFrom(...NUMBERS), textOf(...NUMBERS, ...MARKS)).map((parts) => parts.join(''));
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  textOf(...NUMBERS, ...MARKS, ...OPERATORS, ...BRACKETS),
  fc.tuple(fc.constantFrom('', ...OPERATORS), version).map((parts) => parts.join('')),
);

const ONCE_THROWN = [
  [['9'.repeat(30)], '>0'],
  [[], '1.2.30.*09007199254740991'],
  [[], '1.2.32.0.09007199254740991'],
];

describe.each(ecosystems)('$id', (ecosystem) => {
  const { versioning } = ecosystem;

  it('chooses a listed version, whatever the registry lists and the manifest asks for', () => {
    const property = fc.property(fc.array(fc.oneof(version, anyText)), anyText, (versions, requirement) => {
      const listed = ['1.2.3', ...versions].map((text) => ({ version: text }));
      const releases = ranked(versioning, listed);
      const choice = choose(versioning, { releases }, { requirement });
      const floor = choice.requirement?.floor;

      expect([...releases, undefined]).toContain(choice.latest);
      if (choice.inRange) expect(choice.requirement.admits(choice.inRange.version)).toBe(true);
      if (floor && choice.latest)
        expect(['major', 'minor', 'patch', undefined]).toContain(updateType(versioning, floor, choice.latest.version));
    });
    fc.assert(property, { seed: 4, numRuns: 600, examples: ONCE_THROWN });
  });

  it('reads any query', () => {
    const property = fc.property(anyText, anyText, (name, requirement) => {
      for (const dependency of ecosystem.readQueries([{ name, requirement }]))
        expect(dependency.name).toBeTypeOf('string');
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});
