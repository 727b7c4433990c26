import { read, set_cptable } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import type { Draft, SheetFacts } from '../../draft.ts';
import { escapeInline, joinBlocks } from '../../markdown/escape.ts';
import { requirePages } from '../../page-ranges.ts';
import type { ReadTask } from '../task.ts';
import { tableMarkdown, tablesIn } from './layout.ts';
import { contentOf } from './workbook-grid.ts';

/** The short date is the one format that depends on the reader's country, so it is written without ambiguity. */
const SHORT_DATE = 'yyyy-mm-dd';

export function readWorkbook(task: ReadTask, format: string): Draft {
  set_cptable(codePages);
  const workbook = read(task.bytes, {
    dense: true,
    cellNF: true,
    cellHTML: false,
    sheetStubs: true,
    dateNF: SHORT_DATE,
  });
  const pages = requirePages(task.pages, workbook.SheetNames.length, 'sheet');
  const sheets: SheetFacts[] = [];
  const blocks: string[] = [];
  for (const page of pages) {
    const name = workbook.SheetNames[page - 1] ?? '';
    const sheet = workbook.Sheets[name];
    const hidden = Boolean(workbook.Workbook?.Sheets?.[page - 1]?.Hidden);
    if (!sheet) throw new Error(`the sheet "${name}" is damaged`);
    const { grid, comments } = contentOf(sheet, Boolean(workbook.Workbook?.WBProps?.date1904));
    const tables = tablesIn(grid);
    for (const { header, rows } of tables) {
      sheets.push({ name, hidden, rowCount: rows.length, columns: header.map((column) => ({ name: column })) });
    }
    const content = joinBlocks([
      ...tables.map(tableMarkdown),
      comments.map((comment) => `- Comment on ${escapeInline(comment.replace(/\s+/g, ' '))}`).join('\n'),
    ]);
    if (content) blocks.push(`## ${escapeInline(name)}${hidden ? ' (hidden)' : ''}`, content);
  }
  const { Title: title, Author: author } = workbook.Props ?? {};
  return { format, markdown: joinBlocks(blocks), title, author, sheets, pages, pageCount: workbook.SheetNames.length };
}
