import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPages, pagesIn, parseRanges } from './page-ranges.ts';

test('any set of pages survives being written and read', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 40 }), { minLength: 1 }), (pages) => {
      expect(pagesIn(parseRanges(formatPages(pages)), 40)).toEqual(pages.toSorted((a, b) => a - b));
    }),
    { seed: 7 },
  );
});

test.each(['1-3,5', '5, 1 – 3', '-3; 5-', '1..2 2-3 5'])('reads %j', (text) => {
  expect(pagesIn(parseRanges(text), 5)).toEqual([1, 2, 3, 5]);
});

test.each(['0', '3-1', 'iv', '1-2-3', '-', '1.5'])('refuses %j', (text) => {
  expect(() => parseRanges(text)).toThrow('is not a page or a range');
});
