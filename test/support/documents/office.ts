import { utils, write } from '@e965/xlsx';
import { zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}" xmlns:v="urn:schemas-microsoft-com:vml"`;
const SLIDES = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
export const WORD_IMAGE = '<w:p><w:r><w:pict><v:shape><v:imagedata r:id="image"/></v:shape></w:pict></w:r></w:p>';

function relations(targets: Record<string, string>) {
  const each = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

function officePackage(main: string, type: string, parts: Record<string, string | Uint8Array>) {
  const all = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="png" ContentType="image/png"/><Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`,
    '_rels/.rels': relations({ officeDocument: main }),
    ...parts,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(all).map(([name, data]) => [name, Buffer.from(data)]))));
}

export function paragraph(text: string, properties = '') {
  return `<w:p><w:pPr>${properties}</w:pPr><w:r><w:t xml:space="preserve">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</w:t></w:r></w:p>`;
}

export function listLevel(level: number) {
  return `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`;
}

/** Its one list counts 1., 1.1., a); the styles `One` and `Two` are headings at that list's first two levels. */
export function docx(body: string, parts: Record<string, string | Uint8Array> = {}) {
  const levels = [
    ['decimal', '%1.'],
    ['decimal', '%1.%2.'],
    ['lowerLetter', '%3)'],
  ].map(
    ([format, label], level) =>
      `<w:lvl w:ilvl="${level}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`,
  );
  const styles = ['One', 'Two'].map(
    (id, level) =>
      `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="heading ${level + 1}"/><w:pPr>${listLevel(level)}<w:outlineLvl w:val="${level}"/></w:pPr></w:style>`,
  );
  return officePackage('word/document.xml', 'wordprocessingml.document', {
    'word/document.xml': `<w:document ${WORD}><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relations({
      numbering: 'numbering.xml',
      styles: 'styles.xml',
      image: 'media/a.png',
    }),
    'word/numbering.xml': `<w:numbering ${WORD}><w:abstractNum w:abstractNumId="0">${levels.join('')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    'word/styles.xml': `<w:styles ${WORD}>${styles.join('')}</w:styles>`,
    'word/media/a.png': PIXEL,
    ...parts,
  });
}

/** One slide with one table. A cell is its text and its attributes. */
export function pptx(rows: [string, string?][][]) {
  const cells = rows.map(
    (row) =>
      `<a:tr>${row.map(([text, attributes = '']) => `<a:tc ${attributes}><a:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></a:txBody></a:tc>`).join('')}</a:tr>`,
  );
  const table = `<a:tbl><a:tblGrid>${'<a:gridCol w="1"/>'.repeat(rows[0]!.length)}</a:tblGrid>${cells.join('')}</a:tbl>`;
  return officePackage('ppt/presentation.xml', 'presentationml.presentation', {
    'ppt/presentation.xml': `<p:presentation ${SLIDES}><p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations({ slide: 'slides/slide1.xml' }),
    'ppt/slides/slide1.xml': `<p:sld ${SLIDES}><p:cSld><p:spTree><p:graphicFrame><a:graphic><a:graphicData uri="${SCHEMAS}/drawingml/2006/table">${table}</a:graphicData></a:graphic></p:graphicFrame></p:spTree></p:cSld></p:sld>`,
  });
}

export function formatted(value: number, format: string) {
  return { t: 'n', v: value, z: format };
}

export function workbook(
  sheets: Record<string, unknown[][]>,
  { merges = [] as string[], hidden = '', bookType = 'xlsx' } = {},
): Buffer {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = utils.aoa_to_sheet(rows, { dense: true });
    sheet['!merges'] = merges.map((range) => utils.decode_range(range));
    utils.book_append_sheet(book, sheet, name);
    if (name === hidden) utils.book_set_sheet_visibility(book, name, 1);
  }
  return write(book, { type: 'buffer', bookType: bookType as 'xlsx', compression: true, bookSST: true });
}
