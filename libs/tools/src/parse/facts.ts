import type { Column, Summary } from '@devtools/contracts/documents';
import { fitRecords } from '@devtools/plugin-sdk';

const ROOM = 12_000;
const LONGEST_NAME = 200;
const MOST_COLUMNS = 100;

/** What is particular to a format: a workbook's sheets, a CSV file's statistics, a Markdown file's headings. */
export function formatFacts({ metadata, sheets, headings, elementCounts }: Summary): object {
  const [table] = sheets;
  if (metadata?.format === 'csv' && table) {
    return fitRecords(
      table.columns,
      (columns, leftOut) => ({
        row_count: table.rowCount,
        column_count: table.columns.length,
        columns: columns.map(({ name }) => short(name)),
        columns_left_out: leftOut || undefined,
        preview: table.preview.map(({ cells }) => cells.slice(0, columns.length).map(short)),
        statistics: columns.map(statisticsOf),
      }),
      ROOM,
    );
  }
  if (metadata?.format === 'markdown') {
    const tree = headings.map(({ level, title }) => `${'#'.repeat(level)} ${short(title)}`);
    const total = elementCounts.headings ?? 0;
    return fitRecords(
      tree,
      (kept) => ({ headings: kept, headings_left_out: total - kept.length || undefined, elements: elementCounts }),
      ROOM,
    );
  }
  if (!table) return {};
  const described = sheets.map(({ name, hidden, rowCount, columns }) => ({
    name,
    hidden: hidden || undefined,
    row_count: rowCount,
    column_count: columns.length,
    columns: columns.slice(0, MOST_COLUMNS).map((column) => short(column.name)),
  }));
  return fitRecords(
    described,
    (kept, leftOut) => ({ sheet_count: metadata?.pageCount, sheets: kept, sheets_left_out: leftOut || undefined }),
    ROOM,
  );
}

function statisticsOf({ name, filled, distinct, statistics }: Column): object {
  const counts = { column: short(name), filled, distinct };
  if (!statistics) return counts;
  const { count, min, max, mean, median, standardDeviation } = statistics;
  return {
    ...counts,
    count,
    min,
    max,
    mean: rounded(mean),
    median: rounded(median),
    std: Number(standardDeviation.toPrecision(6)),
  };
}

function rounded(number: number): number {
  return Number(number.toPrecision(12));
}

function short(text: string): string {
  return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : text;
}
