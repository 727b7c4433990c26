import { joinBlocks, paragraphOf } from '../../markdown/escape.ts';
import { type Archive, textIn } from './archive.ts';

// The main reader gives a Word file's body and notes. The text around them is added at the end, under its own headings.

type Margins = Record<string, string[]>;

export function docxMargins(archive: Archive): string {
  function linesIn(parts: RegExp): string[] {
    return archive
      .xml(parts)
      .split('</w:p>')
      .map((paragraph) => textIn(paragraph.replaceAll('<w:tab/>', '<w:t> </w:t>'), 'w:t'));
  }
  return sections({
    'Headers and footers': linesIn(/^word\/(?:header|footer)\d*\.xml$/),
    Comments: linesIn(/^word\/comments\.xml$/),
  });
}

export async function docMargins(bytes: Uint8Array, body: string): Promise<{ markdown: string; notes: string[] }> {
  const { default: WordExtractor } = await import('word-extractor');
  try {
    const document = await new WordExtractor().extract(Buffer.from(bytes));
    const options = { filterUnicode: false };
    const markdown = sections({
      'Text boxes': document
        .getTextboxes(options)
        .split('\n')
        .filter((line) => !body.includes(line.trim())),
      'Headers and footers': document.getHeaders(options).split('\n'),
      Comments: document.getAnnotations(options).split('\n'),
    });
    return { markdown, notes: [] };
  } catch {
    return { markdown: '', notes: ['Any text boxes, headers, footers and comments of this file could not be read.'] };
  }
}

function sections(margins: Margins): string {
  return joinBlocks(
    Object.entries(margins).flatMap(([heading, lines]) => {
      const distinct = new Set(lines.map((line) => line.trim()).filter((line) => /\p{L}|\d\d/u.test(line)));
      return distinct.size > 0 ? [`## ${heading}`, ...[...distinct].map(paragraphOf)] : [];
    }),
  );
}
