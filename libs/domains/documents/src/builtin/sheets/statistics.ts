import type { SheetFacts } from '../../draft.ts';
import type { LaidOutTable } from './layout.ts';

type ColumnFacts = NonNullable<SheetFacts['columns']>[number];
type Notation = 'point' | 'comma';

/** A whole part has no leading zero: 00501 is a code. Thousands come in threes, or in twos before the last as in India. */
const NOTATIONS: Record<Notation, RegExp> = {
  point: /^[-+]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,' ]\d{2,3})*[,' ]\d{3}|(?=\.))(?:\.\d+)?(?:e[-+]?\d+)?$/i,
  comma: /^[-+]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i,
};
const TOTAL = /^(?:(?:grand |sub-?)?totals?|totale|sum|summe|gesamt|合计|总计|合計):?$/i;
/** Any letter but an exponent's, or no digit at all, as in a row of units. */
const WORDS = /(?!(?<=\d)e[-+]?\d)\p{L}|^\P{N}+$/iu;
const MISSING = /^(?:n\/?a|#n\/a|null|none|nan|[-–—?])$/i;

/** Counts for every column, and statistics for those that hold numbers in a notation that is beyond doubt. */
export function describeColumns(
  { header, rows }: LaidOutTable,
  delimiter?: string,
): { columns: ColumnFacts[]; notes: string[] } {
  const records = rows.filter((row) => !TOTAL.test(row.find(Boolean) ?? ''));
  const notes =
    records.length < rows.length ? ['Rows of totals are in the table, and left out of the statistics.'] : [];
  const surveyed = header.map((name, index) => {
    const cells = records.map((row) => row[index] ?? '').filter(Boolean);
    const given = cells.filter((cell) => !MISSING.test(cell));
    const words = given.filter((cell) => WORDS.test(cell));
    const isMostlyNumbers = words.length < given.length / 2;
    const values = isMostlyNumbers ? given.filter((cell) => !WORDS.test(cell)).map(bareNumber) : [];
    const fitting = (['point', 'comma'] as const).filter(
      (notation) => isMostlyNumbers && values.every((value) => NOTATIONS[notation].test(value)),
    );
    return { name, filled: cells.length, distinct: new Set(cells).size, values, fitting, word: words[0] };
  });
  const proven = new Set(surveyed.flatMap(({ fitting }) => (fitting.length === 1 ? fitting : [])));

  const columns = surveyed.map(({ values, fitting, word, ...column }): ColumnFacts => {
    let [notation] = fitting;
    if (!notation || values.length === 0) return column;
    const doubtful = fitting.length > 1 && values.find((value) => /[.,]/.test(value));
    if (doubtful) {
      const isPlainDecimal = delimiter === ',' && doubtful.includes('.');
      notation = isPlainDecimal ? 'point' : proven.values().next().value;
      if (!notation || (!isPlainDecimal && proven.size > 1)) {
        notes.push(`Column "${column.name}" has no statistics: ${doubtful} could be a decimal or thousands.`);
        return column;
      }
    }
    if (word)
      notes.push(
        `The statistics of "${column.name}" leave out cells that are no numbers, such as ${word.slice(0, 40)}.`,
      );
    return { ...column, statistics: statisticsOf(values, notation) };
  });
  return { columns, notes };
}

/** Without its currency or percent sign, and with an accountant's brackets or trailing sign as a minus. */
function bareNumber(cell: string): string {
  if (/^-?[\w.,]*$/.test(cell)) return cell;
  const plain = cell
    .normalize('NFKC')
    .replace(/[\p{Sc}%]/gu, '')
    .replace(/\s+/g, ' ')
    .replaceAll('−', '-')
    .replaceAll('’', "'")
    .trim();
  return plain.replace(/^\((.+)\)$|^(.+)-$/, '-$1$2').replace(/^- /, '-') || cell;
}

function statisticsOf(values: string[], notation: Notation): ColumnFacts['statistics'] {
  const numbers = Float64Array.from(values, (value) =>
    Number(notation === 'point' ? value.replace(/[,' ]/g, '') : value.replace(/[.' ]/g, '').replace(',', '.')),
  ).sort();
  const count = numbers.length;
  const mean = numbers.reduce((sum, number) => sum + number, 0) / count;
  const squares = numbers.reduce((sum, number) => sum + (number - mean) ** 2, 0);
  return {
    count,
    min: numbers[0],
    max: numbers.at(-1),
    mean,
    median: ((numbers[(count - 1) >> 1] ?? 0) + (numbers[count >> 1] ?? 0)) / 2,
    standardDeviation: count > 1 ? Math.sqrt(squares / (count - 1)) : 0,
  };
}
