import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tablesIn } from './layout.ts';

test('any grid is laid out as even tables that hold all of its values', () => {
  const kinds = fc.array(fc.array(fc.constantFrom('', '', 'word', 'number', '#'), { maxLength: 6 }), { maxLength: 12 });
  fc.assert(
    fc.property(kinds, (shape) => {
      const grid = shape.map((row, r) =>
        row.map((kind, c) => ({ word: `w${r}x${c}w`, number: `${r + 10}.${c}`, '#': `# c${r}x${c}c` })[kind] ?? ''),
      );
      const tables = tablesIn(grid);
      const written = tables.flatMap(({ titles, header, rows }) => [...titles, ...header, ...rows.flat()]).join('\n');

      for (const cell of grid.flat()) expect(written).toContain(cell);
      for (const { header, rows } of tables) for (const row of rows) expect(row).toHaveLength(header.length);
    }),
    { seed: 7, numRuns: 2000 },
  );
});
