import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textTable } from '../../markdown/table.ts';
import { readCsv } from './read-csv.ts';

function statisticsOf(csv: string) {
  return readCsv(csv).sheets![0]!.columns!.at(-1)!.statistics;
}

test('any table, saved in any usual way, reads as the same table', () => {
  const cell = fc.constantFrom(
    'NA',
    'NULL',
    '007',
    '1,5',
    '1.234,50',
    'a;b',
    'a\tb',
    'x|y',
    '5" disk',
    'two\nlines',
    'é',
    'Smith, J.',
    '',
  );
  const rows = fc.array(fc.tuple(fc.constantFrom('k1', 'k2'), cell, cell), { minLength: 1, maxLength: 8 });
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quoteAll: fc.boolean(),
    title: fc.constantFrom('', 'Report'),
    padded: fc.boolean(),
    gaps: fc.boolean(),
  });
  fc.assert(
    fc.property(rows, style, (data, { delimiter, newline, quoteAll, title, padded, gaps }) => {
      const table = [['id', 'first', 'second'], ...data];
      const lines = table.map((row) =>
        row
          .map((value) =>
            quoteAll || value.includes(delimiter) || /["\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value,
          )
          .join(delimiter),
      );
      const padding = padded ? delimiter.repeat(2) : '';
      const text = [
        ...(title ? [title + padding, padding] : []),
        ...lines.flatMap((line) => (gaps ? [line, padding] : line)),
      ].join(newline);

      expect(readCsv(text)).toMatchObject({
        markdown: (title && `${title}\n\n`) + textTable(table),
        delimiter,
        warnings: [],
      });
    }),
    { seed: 7, numRuns: 500 },
  );
});

test.each([
  'item;price\na;1,5\nb;1.000,5',
  'item,price\na,1.5\nb,"1,000.5"',
  'sep=;\r\nitem;price\r\na;1,50 €\r\nb;1 000,50 €\r\nc;NA',
  'item\tprice\na\t$1.50\nb\t$1,000.50',
  'price\n1,5\n1000,5',
])('computes the same statistics from %j', (csv) => {
  expect(statisticsOf(csv)).toMatchObject({ count: 2, min: 1.5, max: 1000.5, mean: 501 });
});

test('computes none from codes, or from numbers that could be read two ways', () => {
  expect(statisticsOf('town,zip\na,00501\nb,10001')).toBeUndefined();
  expect(readCsv('a;b\nx;1.234\ny;5.678').notes).toEqual([
    'Column "b" has no statistics: 1.234 could be a decimal or thousands.',
  ]);
  expect(statisticsOf('a;b\n0,5;1.234\n0,25;5.678')).toMatchObject({ max: 5678 });
});

test('invents no header for a table without one, and takes years for one', () => {
  expect(readCsv('1,2\n3,4').markdown).toBe('|  |  |\n| --- | --- |\n| 1 | 2 |\n| 3 | 4 |');
  expect(readCsv(',2023,2024\nNorth,3,4').markdown).toMatch(/^\| {2}\| 2023 \| 2024 \|/);
});

test('names the row that is broken, and keeps every cell of one that is too long', () => {
  expect(() => readCsv('a,b\n1,2\n"3,4\n5,6')).toThrow('broken at row 3: a quote opens and never closes');
  expect(readCsv('a,b\nx,1\ny,2,5\nz,3')).toMatchObject({
    markdown: expect.stringContaining('| y | 2 | 5 |'),
    warnings: [expect.stringContaining('Data row 2: more cells')],
  });
});

test('keeps totals and stray words out of the statistics, and says so', () => {
  const { sheets, notes } = readCsv('item,cost\n,EUR\na,1\nb,２\nc,3-\nd,#DIV/0!\ne,4\nTotal,4');

  expect(sheets![0]!.columns![1]!.statistics).toMatchObject({ count: 4, min: -3, mean: 1 });
  expect(notes).toEqual([expect.stringContaining('totals'), expect.stringContaining('such as EUR')]);
});

test('reads a header in two rows as one', () => {
  expect(readCsv('Who,,Money,\nid,name,in,out\n1,a,2,3').markdown).toMatch(
    /^\| Who \/ id \| name \| Money \/ in \| out \|\n.*\n\| 1 /,
  );
});

test.each([
  'Ann,34,London\nBob,28,Paris\nCy,31,Rome',
  '2024-01-01,Coffee,3.50\n2024-01-02,Tea,2.00\n2024-01-03,Jam,NA',
  'Alien;1979\nHeat;1995\nUp;2009',
])('keeps the first record of %j out of the header, and says so', (csv) => {
  expect(readCsv(csv)).toMatchObject({ sheets: [{ rowCount: 3 }], notes: [expect.stringContaining('read as data')] });
});

test.each([
  ['Region,2023,2024\nNorth,3,4', 'Region'],
  ['Region,2024-01,2024-02\nNorth,3,4', 'Region'],
  ['Size,10,20,30\nSmall,3,4,1', 'Size'],
  ['id,2\n1,5', 'id'],
  ['id,name,,\n1,a,x,y\n2,b,z,w', 'id'],
  ['# of items,cost\n1,2', '# of items'],
  ['Account:,123,EUR\n\nDate,Text,Amount,Balance\n2024-01-01,x,1,2', 'Date'],
  ['Report\nGenerated,2024-01-01\n\nitem,qty,price\na,1,2', 'item'],
  ['From;01.01.2024;\nTo;31.01.2024;\nitem;qty;price\na;1;2', 'item'],
  ['# Station 4, north\n# metres\ndepth,heat\n1,2', 'depth'],
])('finds the header of %j', (csv, name) => {
  const { sheets, warnings } = readCsv(csv);

  expect(sheets![0]!.columns![0]!.name).toBe(name);
  expect(warnings).toEqual([]);
});

test('keeps stacked tables apart, in any script, so that their numbers do not mix', () => {
  const { markdown, sheets, notes } = readCsv('a,b\n1,2\n3,4\n\nгород,число\n10,200');

  expect(markdown).toContain('| 3 | 4 |\n\n| город | число |');
  expect(sheets![0]!.columns![1]!.statistics).toMatchObject({ count: 2, max: 4 });
  expect(notes).toEqual([expect.stringContaining('2 tables')]);
});

test('shows a code written as ="00501" as Excel does', () => {
  expect(readCsv('town,zip\na,="00501"').markdown).toContain('| a | 00501 |');
});

test('any text gives every one of its words, or names the broken row', () => {
  const noise = fc.constantFrom(...',;\t|"\n\r #='.split(''), '\n\n', '1', '2024', '1,5', 'NA', 'Total', 'é', '""');
  fc.assert(
    fc.property(fc.array(fc.array(noise, { maxLength: 5 }), { maxLength: 25 }), (runs) => {
      let markdown;
      try {
        ({ markdown } = readCsv(runs.map((run, index) => run.join('') + (index % 2 ? `w${index}w` : '')).join('')));
      } catch (error) {
        expect(error).toMatchObject({ code: 'invalid_argument', message: expect.stringMatching(/at row \d+/) });
        return;
      }
      for (let index = 1; index < runs.length; index += 2) expect(markdown).toContain(`w${index}w`);
    }),
    { seed: 7, numRuns: 2000 },
  );
});

test.each(['kg', '$', '%', '[€]'])('computes statistics below the unit %s', (unit) => {
  expect(statisticsOf(`item,cost\n,${unit}\na,1\nb,3`)).toMatchObject({ count: 2, mean: 2 });
});
