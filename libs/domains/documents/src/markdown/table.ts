import { escapeInline } from './escape.ts';

/** A pipe table whose first row is its header, from cells that are already Markdown. */
export function pipeTable(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return '';
  const lines = rows.map((row) => {
    const cells = row.map((cell) =>
      /[|\r\n]/.test(cell) ? cell.replaceAll('|', '\\|').replace(/\r\n?|\n/g, '<br>') : cell,
    );
    return `| ${cells.join(' | ')} |${' |'.repeat(width - Math.max(1, row.length))}`;
  });
  lines.splice(1, 0, `|${' --- |'.repeat(width)}`);
  return lines.join('\n');
}

/** The same, from literal text. */
export function textTable(rows: string[][]): string {
  return pipeTable(rows.map((row) => row.map(escapeInline)));
}
