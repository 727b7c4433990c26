import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { type Options, parse } from 'csv-parse/sync';
import type { Draft } from '../../draft.ts';
import { joinBlocks } from '../../markdown/escape.ts';
import { type LaidOutTable, tableMarkdown, tablesIn } from './layout.ts';
import { describeColumns } from './statistics.ts';

/** On a tie the earlier wins: a comma is the likeliest of them to be part of a value. */
const DELIMITERS = ['\t', ';', '|', ','];
const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  ltrim: true,
};
const SAMPLE_LENGTH = 65_536;
const PREVIEW_ROWS = 5;
const MOST_WARNINGS = 5;
/** How an export keeps Excel from reading a code as a number. */
const FORCED_TEXT = /^="([^"]*)"$/;

export function readCsv(text: string): Draft {
  // Excel writes and obeys a first line that names the delimiter.
  const [directive = '', declared] = /^"?sep=(.)"?[,;]*\r?\n/i.exec(text) ?? [];
  const body = text.slice(directive.length);
  const delimiter = declared ?? delimiterOf(body)?.delimiter;
  const tables = tablesIn(recordsOf(body, delimiter));
  const [table = { titles: [], header: [], rows: [], overlong: [] }] = tables;
  const { columns, notes } = describeColumns(table, delimiter);
  if (tables.length > 1) notes.push(`The file holds ${tables.length} tables. Columns and statistics are of the first.`);
  if (table.rows.length > 0 && !table.header.some(Boolean))
    notes.push('The first row looks like the others, so it is read as data and not as a header.');
  const preview = table.rows.slice(0, PREVIEW_ROWS).map((cells) => ({ cells }));
  return {
    format: 'csv',
    markdown: joinBlocks(tables.map(tableMarkdown)),
    delimiter,
    sheets: [{ rowCount: table.rows.length, columns, preview }],
    warnings: tables.flatMap((each) => overlongRows(each, delimiter)).slice(0, MOST_WARNINGS),
    notes,
  };
}

/** For a text whose name does not say what it is. */
export function looksLikeCsv(text: string): boolean {
  const best = delimiterOf(text);
  return best !== undefined && best.agreement === 1 && best.rows >= 2 && !/^\s*[[{<#|]/.test(text);
}

function recordsOf(text: string, delimiter = '\0'): string[][] {
  try {
    const records: string[][] = parse(text, { ...LENIENT, delimiter, ltrim: delimiter !== '\t' });
    return records.map((record) => record.map((cell) => cell.trim().replace(FORCED_TEXT, '$1')));
  } catch (error) {
    const rows = error instanceof Error && 'records' in error ? Number(error.records) : 0;
    const problem = /Quote Not Closed/.test(messageOf(error)) ? 'a quote opens and never closes' : messageOf(error);
    throw new DevtoolsError('invalid_argument', `The CSV file is broken at row ${rows + 1}: ${problem}.`);
  }
}

/** The delimiter that cuts the most rows into the same number of cells. */
function delimiterOf(text: string): { delimiter: string; agreement: number; rows: number } | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH).replace(/(?<=^|[,;\t| ])"(?:[^"]|"")*"/gm, 'x');
  const lines = sample.split(/\r\n?|\n/).filter((line) => /[^\s,;|]/.test(line));
  if (text.length > SAMPLE_LENGTH && lines.length > 1) lines.pop();
  const isOneColumnOfDecimals =
    !lines[0]?.includes(',') && lines.slice(1).every((line) => /^-?[\d.]+(,\d+)?$/.test(line));
  if (isOneColumnOfDecimals && lines.length > 1) return undefined;

  const candidates = DELIMITERS.map((delimiter) => {
    const tally = new Map<number, number>();
    for (const line of lines) {
      const cells = line.split(delimiter).length;
      if (cells > 1) tally.set(cells, (tally.get(cells) ?? 0) + 1);
    }
    const cut = [...tally.values()].reduce((sum, rows) => sum + rows, 0);
    const agreement = Math.max(0, ...tally.values()) / lines.length;
    return { delimiter, agreement, rows: lines.length, score: agreement + cut / lines.length, cut };
  });
  return candidates.filter(({ cut }) => cut >= Math.max(1, lines.length / 4)).sort((a, b) => b.score - a.score)[0];
}

/** More cells than the header has mean that a delimiter inside a value was not quoted, and the rest have shifted. */
function overlongRows({ overlong }: LaidOutTable, delimiter = ''): string[] {
  if (overlong.length === 0) return [];
  const which = `${overlong.slice(0, 5).join(', ')}${overlong.length > 5 ? ` and ${overlong.length - 5} more` : ''}`;
  return [
    `Data row ${which}: more cells than the header has. A value may hold an unquoted ${JSON.stringify(delimiter)}.`,
  ];
}
