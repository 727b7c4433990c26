import { DevtoolsError } from '@devtools/platform/errors';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect } from './collect.ts';

const RESULTS = Array.from({ length: 45 }, (_, rank) => ({
  title: '',
  url: `https://a.test/${rank}`,
  description: '',
}));

test("successive offsets give every result once, whatever the provider's page size and overlap", async () => {
  const sizes = [fc.integer({ min: 5, max: 30 }), fc.nat(3), fc.integer({ min: 1, max: 20 })];
  await fc.assert(
    fc.asyncProperty(...sizes, async (size, overlap, count) => {
      const seen = [];
      for (let skip = 0; skip < RESULTS.length; skip += count) {
        const { results } = await collect(0, { skip, count }, async (start) => ({
          results: RESULTS.slice(Math.max(0, start - overlap), start + size),
          next: start + size,
        }));
        seen.push(...results);
      }
      expect(seen).toEqual(RESULTS);
    }),
    { seed: 5 },
  );
});

test('a failure on a later page keeps what was found, and is never an empty result', async () => {
  async function readPage(page) {
    if (page > 1) throw new DevtoolsError('unavailable', 'Down.');
    return { results: RESULTS.slice(0, 10), next: 2 };
  }
  expect(await collect(1, { skip: 8, count: 4 }, readPage)).toEqual({
    results: RESULTS.slice(8, 10),
    caveats: ['There may be more results: Down.'],
  });
  await expect(collect(1, { skip: 10, count: 5 }, readPage)).rejects.toThrow('Down.');
});
