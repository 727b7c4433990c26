import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compactJson, fitRecords } from './records.ts';

test('empty fields go, while false, zero and the items of a list stay', () => {
  const record = { $typeName: 'x', a: null, b: '', c: [], d: false, e: 0, f: ['', null], g: { h: undefined, i: 2n } };
  expect(compactJson(record)).toBe('{"d":false,"e":0,"f":["",null],"g":{"i":2}}');
  expect(compactJson([])).toBe('[]');
});

test('as many whole items are kept as fit, and the rest are counted', () => {
  fc.assert(
    fc.property(
      fc.array(fc.string({ minLength: 1 }), { maxLength: 9 }),
      fc.integer({ min: 20, max: 120 }),
      (items, limit) => {
        const { kept, leftOut } = fitRecords(items, (leading, rest) => ({ kept: leading, leftOut: rest }), limit);

        expect(kept).toEqual(items.slice(0, items.length - leftOut));
        expect(compactJson({ kept, leftOut }).length).toBeLessThanOrEqual(limit);
        if (leftOut > 0)
          expect(compactJson({ kept: items.slice(0, kept.length + 1), leftOut: leftOut - 1 }).length).toBeGreaterThan(
            limit,
          );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
