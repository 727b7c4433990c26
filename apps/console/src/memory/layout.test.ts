import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, MOST_DRAWN } from './layout.ts';

const name = fc.nat(60).map(String);
const graph = fc.record({
  entities: fc.array(fc.record({ name }), { maxLength: 60, size: 'max' }),
  relations: fc.array(fc.record({ from: name, to: name, relationType: fc.constant('uses') }), {
    maxLength: 80,
    size: 'max',
  }),
});

test('any graph is drawn within its frame, and what is left out is counted', () => {
  const property = fc.property(graph, fc.integer({ min: 300, max: 1200 }), ({ entities, relations }, width) => {
    const { dots, leftOut } = layOut({ entities, relations }, width, 480);
    const names = new Set([
      ...entities.map((entity) => entity.name),
      ...relations.flatMap(({ from, to }) => [from, to]),
    ]);
    expect(dots.length + leftOut).toBe(names.size);
    expect(dots.length).toBeLessThanOrEqual(MOST_DRAWN);
    expect(dots.filter(({ x, y }) => !(x > 0 && x < width && y > 0 && y < 480))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
