import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from './lines.ts';

test('lines are the same however their bytes arrive', async () => {
  const lines = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }));
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 20 }), async (lines, size) => {
    const bytes = Buffer.from(lines.join('\n'));
    const chunks = Array.from({ length: bytes.length / size + 1 }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    expect((await Readable.from(splitLines(Readable.from(chunks))).toArray()).map(String)).toEqual(lines);
  });
  await fc.assert(property, { seed: 6 });
});
