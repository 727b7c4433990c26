import { extname } from 'node:path';
import { DevtoolsError } from '@devtools/platform/errors';
import type { Draft } from '../../draft.ts';
import { looksLikeCsv, readCsv } from '../sheets/read-csv.ts';
import type { ReadTask } from '../task.ts';
import { decode } from './decode.ts';

const BY_EXTENSION = new Map(
  Object.entries({
    csv: 'csv',
    tsv: 'csv',
    md: 'markdown',
    markdown: 'markdown',
    mdx: 'markdown',
    html: 'html',
    htm: 'html',
    xhtml: 'html',
  }),
);
const BINARY_EXTENSION = /^(?:pdf|docx?|pptx?|xls[xmb]?|png|jpe?g)$/;
const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body|table)\b/i;
const SUPPORTED = 'PDF, Word, PowerPoint, Excel, OpenDocument, RTF, EPUB, CSV, HTML, Markdown, text and images';

export async function readText(task: ReadTask): Promise<Draft> {
  const { text, encoding, isGuess } = decode(task.bytes, task.encoding);
  if (text.includes('\0')) {
    const advice = 'If it is UTF-16 text, pass encoding: utf-16le.';
    throw new DevtoolsError('invalid_argument', `The file is none of the supported types: ${SUPPORTED}. ${advice}`);
  }
  const draft = await readAs(formatOf(text, task), text);
  const guessed = isGuess ? [`The encoding ${encoding} is a guess; pass encoding if the text looks wrong.`] : [];
  const isLossy = text.includes('\ufffd') && !Buffer.from(task.bytes).includes('\ufffd');
  const lossy = isLossy ? [`Some bytes are not ${encoding}, and appear as \ufffd. Pass the right encoding.`] : [];
  return {
    ...draft,
    encoding,
    notes: [...guessed, ...(draft.notes ?? [])],
    warnings: [...lossy, ...(draft.warnings ?? [])],
  };
}

function formatOf(text: string, { name, textFormat }: ReadTask): string {
  const extension = extname(name).slice(1).toLowerCase();
  const named = textFormat || BY_EXTENSION.get(extension);
  if (named !== 'markdown' && HTML_START.test(text.slice(0, 2000))) return 'html';
  if (named) return named;
  // Many systems export a table as text, and call it a workbook.
  const isMisnamed = BINARY_EXTENSION.test(extension);
  if ((isMisnamed || /^(?:txt|dat|bin|)$/.test(extension)) && looksLikeCsv(text)) return 'csv';
  if (!isMisnamed) return 'text';
  throw new DevtoolsError(
    'invalid_argument',
    `The file is broken, or is not what its name says: it holds no ${extension.toUpperCase()} data.`,
  );
}

async function readAs(format: string, text: string): Promise<Draft> {
  switch (format) {
    case 'csv':
      return readCsv(text);
    case 'markdown':
      return (await import('./read-markdown.ts')).readMarkdown(text.replace(/\r\n?/g, '\n'));
    case 'html': {
      const { htmlToMarkdown } = await import('@devtools/text/html-to-markdown');
      const { text: markdown, title } = htmlToMarkdown(text, { scope: 'whole' });
      return { format, markdown, title };
    }
    default:
      return { format, markdown: text.replace(/\r\n?/g, '\n') };
  }
}
