import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@devtools/testing';
import { afterAll, describe, expect, test } from 'vitest';
import {
  docx,
  formatted,
  listLevel,
  paragraph,
  PIXEL,
  pptx,
  WORD_IMAGE,
  workbook,
} from '../../../../../test/support/documents/office.ts';
import {
  encryptedPdf,
  GARBLED,
  heading,
  lines,
  pdf,
  photograph,
  picture,
  PROSE,
  rule,
  scanOf,
  swatch,
  table,
  text,
} from '../../../../../test/support/documents/pdf.ts';
import { tiff } from '../../../../../test/support/documents/tiff.ts';
import { parseRanges } from '../page-ranges.ts';
import { readDocument } from './read.ts';
import type { ReadTask } from './task.ts';

const tessdataCache = temporaryFolder();
afterAll(() => rmSync(tessdataCache, { recursive: true }));

function read(content: Uint8Array | string, task: Partial<ReadTask> = {}) {
  const defaults = {
    name: 'file',
    pages: parseRanges(''),
    encoding: '',
    textFormat: '',
    images: true,
    drawings: false,
  };
  const limits = { maxPages: 5000, maxUnpackedBytes: 2 ** 20 };
  const ocr = { ocr: 'as needed' as const, ocrLanguages: ['en'], tessdataCache };
  return readDocument({ bytes: Buffer.from(content), ...defaults, ...limits, ...ocr, ...task }, () => {});
}

async function markdownOf(...given: Parameters<typeof read>) {
  return (await read(...given)).markdown;
}

describe('PDF', () => {
  const SALES = [
    ['Region', 'Units', 'Revenue'],
    ['North', '12', '1,200'],
    ['South', '7', '640'],
    ['East', '31', '2,950'],
    ['West', '4', '310'],
  ];

  test.each(['grid', 'levels', 'none'] as const)(
    'keeps headings, lists and a table ruled with %s, in order',
    async (rules) => {
      const list = lines(90, 190, ['\x95 First point', '\x95 Second point']);
      const page =
        heading(80, 'Annual sales report') +
        lines(72, 110, PROSE) +
        list +
        table(250, SALES, rules) +
        lines(72, 400, ['Closing words.']);
      const { markdown, title, author, difficulties } = await read(
        pdf([page], { info: '/Title(Sales)/Author(Finance)' }),
      );

      expect(markdown).toMatch(
        /^# Annual sales report\n\nThe committee.*\n\n- First point\n- Second point\n\n\| Region/s,
      );
      expect(markdown).toContain(
        '| Region | Units | Revenue |\n| --- | --- | --- |\n| North | 12 | 1,200 |\n| South | 7 | 640 |',
      );
      expect(markdown).toMatch(/\| West \| 4 \| 310 \|\n\nClosing words\.$/);
      expect({ title, author, difficulties }).toEqual({ title: 'Sales', author: 'Finance', difficulties: ['tables'] });
    },
  );

  test.each([
    ['/Title(A \\(draft\\))', 'A (draft)'],
    ['/Title<FEFF00C4597D>', 'Ä好'],
    ['/Title(A (nested) one)', 'A (nested) one'],
  ])('reads the title %s', async (info, title) => {
    expect(await read(pdf([lines(72, 100, PROSE)], { info }))).toMatchObject({ title });
  });

  test.each(['0 1 -1 0 792 0', '0 -1 1 0 -200 792'])('reads a table that is set sideways (%s)', async (matrix) => {
    const page = `${text(72, 40, 'The committee report')} q ${matrix} cm ${table(250, SALES, 'grid')} Q`;
    expect(await markdownOf(pdf([page]))).toMatch(/^The committee report\n\n\| Region \| Units.*\n.*\n\| North \| 12/);
  });

  test('reads one column to its end before the next', async () => {
    function column(side: string) {
      return Array.from({ length: 30 }, (_, line) => `${side}${line} and the sentence runs on and on`);
    }
    const markdown = await markdownOf(pdf([lines(72, 100, column('left')) + lines(330, 100, column('right'))]));

    expect(markdown.match(/(?:left|right)\d+/g)).toEqual(
      [...column('left'), ...column('right')].map((line) => line.split(' ')[0]),
    );
    expect(markdown).not.toContain('|');
  });

  test('parts the words of a heading that is set without space characters', async () => {
    const title = 'BT /F2 22 Tf 72 700 Td [(Attention)-300(Is)-300(Enough)] TJ ET\n';
    expect(await markdownOf(pdf([title + lines(72, 130, PROSE)]))).toContain('# Attention Is Enough');
  });

  test("takes a chart's grid for no table, and keeps its labels", async () => {
    const ticks = [0, 1, 2, 3, 4].map(
      (tick) => text(76, 214 + 30 * tick, String(400 - 100 * tick)) + rule(72, 200 + 30 * tick, 400, 200 + 30 * tick),
    );
    const frame =
      [72, 150, 250, 400].map((x) => rule(x, 200, x, 350)).join('') + text(160, 244, 'Oil') + text(260, 304, 'Gas');
    const markdown = await markdownOf(pdf([lines(72, 100, PROSE) + ticks.join('') + frame]));

    expect(markdown).not.toContain('|');
    for (const label of ['400', '100', 'Oil', 'Gas']) expect(markdown).toContain(label);
  });

  test('keeps what differs in the margins, and gives what repeats once', async () => {
    const pages = [1, 2, 3, 4, 5].map(
      (n) =>
        text(72, 30, 'Acme Limited') +
        lines(72, 300, PROSE) +
        text(72, 745, `Invoice 100${n}, total $${n}00`) +
        text(300, 780, `Page ${n} of 5`),
    );
    const { markdown, notes } = await read(pdf(pages));

    expect(markdown.match(/Invoice \d+, total \$\d+/g)).toHaveLength(5);
    expect(markdown.match(/Acme Limited/g)).toHaveLength(1);
    expect(markdown).not.toContain('of 5');
    expect(notes).toHaveLength(1);
  });

  test('reads past page 1,000, or just the pages asked for, within the limit', async () => {
    const long = pdf(Array.from({ length: 1010 }, (_, index) => lines(72, 300, [`Marker ${index + 1}.`, ...PROSE])));

    expect((await markdownOf(long)).match(/Marker \d+/g)).toHaveLength(1010);
    expect((await markdownOf(long, { pages: parseRanges('1009-, 2') })).match(/Marker \d+/g)).toEqual([
      'Marker 2',
      'Marker 1009',
      'Marker 1010',
    ]);
    await expect(read(long, { pages: parseRanges('2000') })).rejects.toThrow('the file has 1010 pages');
    await expect(read(long, { maxPages: 1000 })).rejects.toThrow('1010 pages are more than the limit of 1000');
  });

  test('links each image once, in its place', async () => {
    const page = {
      content: lines(72, 100, PROSE) + picture(72, 200, 100, 100) + lines(72, 340, ['Below.']),
      image: swatch(),
    };
    const { markdown, images } = await read(pdf([page, page]));

    expect(markdown.match(/year\.\n\n!\[\]\(image-1\.png\)\n\nBelow/g)).toHaveLength(2);
    expect(images).toHaveLength(1);
    expect(await markdownOf(pdf([page]), { images: false })).not.toContain('![');
  });
});

describe('OCR', () => {
  const NOTICE = text(72, 200, 'Payment is due within thirty days', { size: 20 });

  test('reads only the scanned page of a mixed file, or says that it did not', async () => {
    const mixed = pdf([lines(72, 100, PROSE), await scanOf(NOTICE), '']);

    expect(await read(mixed)).toMatchObject({
      markdown: expect.stringMatching(/committee.*page 2.*Payment is due/s),
      warnings: [],
      usedOcr: true,
    });
    expect(await read(mixed, { ocr: 'never' })).toMatchObject({
      warnings: ['Page 2 needed OCR, which was turned off.'],
      difficulties: ['scanned pages'],
    });
  });

  test('replaces a text layer that is only glyph numbers', async () => {
    const garbled = pdf([GARBLED]);
    expect(await read(garbled)).toMatchObject({
      markdown: expect.stringContaining('The committee met in March'),
      difficulties: ['unreadable text'],
    });
  });

  test('turns a sideways image, and reads accents in the language given', async () => {
    const sideways = `q 0 1 -1 0 792 0 cm ${text(72, 400, 'Größere Änderungen für Köln', { size: 22 })} Q`;
    expect(await markdownOf(await photograph(sideways), { ocrLanguages: ['de', 'fr', 'zh'] })).toContain(
      'Größere Änderungen für Köln',
    );
  });

  test.each(['II', 'MM'] as const)('reads every page of a TIFF (%s), or those asked for', async (byteOrder) => {
    const scans = await Promise.all([NOTICE, text(72, 200, 'Signed by both parties', { size: 20 })].map(scanOf));
    const fax = tiff(
      scans.map(({ image }) => image),
      byteOrder,
    );

    expect(await read(fax)).toMatchObject({
      markdown: expect.stringMatching(/page 1.*Payment is due.*page 2.*Signed by both/s),
      pageCount: 2,
      warnings: [],
    });
    expect(await markdownOf(fax, { pages: parseRanges('2') })).toMatch(/^<!-- page 2 -->\W+Signed by both parties$/);
    await expect(read(fax, { maxPages: 1 })).rejects.toThrow('DOCUMENT_MAX_PAGES');
    await expect(read(fax.subarray(0, -9000))).rejects.toThrow('broken or cut short');
  });

  test('takes further languages from TESSDATA_PREFIX, and names a missing one', async () => {
    const tessdataPrefix = join(tessdataCache, 'own');
    const image = await photograph(NOTICE);
    await read(image);
    cpSync(join(tessdataCache, 'eng.traineddata'), join(tessdataPrefix, 'nld.traineddata'));

    expect(await markdownOf(image, { ocrLanguages: ['nl'], tessdataPrefix })).toContain('Payment is due');
    await expect(read(PIXEL, { ocrLanguages: ['ja'] })).rejects.toThrow(
      /"ja" is not installed\. Put jpn\.traineddata.*TESSDATA_PREFIX/,
    );
  });
});

describe.each(['xlsx', 'xlsm', 'xls'])('workbooks (%s)', (bookType) => {
  test.each([
    [45_000, 'dd.mm.yyyy', '15.03.2023'],
    [45_000, 'D.M.YY;@', '15.3.23'],
    [45_000.5, 'yyyy.mm.dd hh:mm', '2023.03.15 12:00'],
    [45_000.5, 'm/d/yy h:mm', '2023-03-15 12:00'],
    [45_000, '[$-411]ge.m.d', '2023-03-15'],
    [-1500, '#,##0;[Red]#,##0', '-1,500'],
    [-1500, '#,##0;[Red]-#,##0', '-1,500'],
    [-1500, '#,##0;[Red](#,##0)', '(1,500)'],
    [1_234_567_890_123_456, 'General', '1234567890123456'],
  ])('keeps the meaning of %d in the format %s', async (v, z, shown) => {
    const book = workbook({ Data: [['value'], [{ t: 'n', v, z }]] }, { bookType });

    expect(await markdownOf(book)).toContain(`| ${shown} |`);
  });

  test('shows cells as displayed, and literal text as it is', async () => {
    const numbers = [
      formatted(1199, '"$"#,##0.00'),
      formatted(0.155, '0.0%'),
      formatted(501, '00000'),
      formatted(45_292, 'm/d/yy'),
      4_006_381_333_931,
      0.1 + 0.2,
    ];
    const rows = [['a', 'b', 'c', 'd', 'e', 'f'], numbers, ['NA', 'NULL', null, 'a|b', '*x* <b>', 'two\nlines']];
    const markdown = await markdownOf(workbook({ Data: rows }, { bookType }));

    expect(markdown).toContain('| $1,199.00 | 15.5% | 00501 | 2024-01-01 | 4006381333931 | 0.3 |');
    expect(markdown).toContain('| NA | NULL |  | a\\|b | \\*x\\* \\<b> | two<br>lines |');
  });

  test('finds the header under a title, beside a spacer column, and repeats merged cells', async () => {
    const rows = [
      [null, 'Sales 2024'],
      [],
      [null, 'Region', 'City', 'Units'],
      [null, 'North', 'Oslo', 1],
      [null, null, 'Bergen', 2],
      [],
      [null, 'South', 'Rome', 3],
    ];
    const { markdown, sheets } = await read(workbook({ Q1: rows }, { bookType, merges: ['B1:D1', 'B4:B5'] }));

    expect(markdown).toBe(
      '## Q1\n\nSales 2024\n\n| Region | City | Units |\n| --- | --- | --- |\n| North | Oslo | 1 |\n| North | Bergen | 2 |\n| South | Rome | 3 |',
    );
    expect(sheets).toMatchObject([{ name: 'Q1', rowCount: 3 }]);
  });

  test('gives hidden sheets, marked, and each of several tables its own header', async () => {
    const book = workbook(
      { Two: [['a', 'b'], [1, 2], [], ['c', 'd'], [3, 4]], Rates: [['rate'], [5]] },
      { bookType, hidden: 'Rates' },
    );

    expect(await markdownOf(book)).toMatch(/\| 1 \| 2 \|\n\n\| c \| d \|\n\| ---.*## Rates \(hidden\)/s);
    expect(await markdownOf(book, { pages: parseRanges('2') })).toMatch(/^## Rates/);
  });
});

describe('Word and PowerPoint', () => {
  test('numbers nested and resumed lists as Word does', async () => {
    const items = [
      paragraph('A', listLevel(0)),
      paragraph('B', listLevel(1)),
      paragraph('C', listLevel(2)),
      paragraph('Aside'),
      paragraph('D', listLevel(0)),
      paragraph('E', listLevel(1)),
    ];
    expect(await markdownOf(docx(items.join('')))).toBe('1. A\n   - 1.1. B\n     - a) C\n\nAside\n\n2. D\n   - 2.1. E');
  });

  test('numbers headings by the level in their style', async () => {
    const body = ['One', 'Two', 'Two', 'One'].map((style) => paragraph('Part', `<w:pStyle w:val="${style}"/>`));
    expect(await markdownOf(docx(body.join('')))).toBe('# 1. Part\n\n## 1.1. Part\n\n## 1.2. Part\n\n# 2. Part');
  });

  test('keeps text literal, with its images, headers and comments', async () => {
    const margins = { 'word/header1.xml': paragraph('R&D only'), 'word/comments.xml': paragraph('Check this') };
    const { markdown, images } = await read(docx(paragraph('# not a <b>heading</b>') + WORD_IMAGE, margins));

    expect(markdown).toBe(
      '\\# not a \\<b>heading\\</b>\n\n![](image-1.png)\n\n## Headers and footers\n\nR&D only\n\n## Comments\n\nCheck this',
    );
    expect(Buffer.from(images![0]!.data)).toEqual(PIXEL);
  });

  test("repeats a slide's merged cells", async () => {
    const slide = pptx([
      [['Team'], ['Year', 'gridSpan="2"'], ['', 'hMerge="1"']],
      [['Red', 'rowSpan="2"'], ['1'], ['2']],
      [['', 'vMerge="1"'], ['3'], ['4']],
    ]);
    expect(await read(slide)).toMatchObject({
      pageCount: 1,
      markdown: '| Team | Year | Year |\n| --- | --- | --- |\n| Red | 1 | 2 |\n| Red | 3 | 4 |',
    });
  });
});

describe('types and refusals', () => {
  test.each([
    ['pdf', 'a.docx', pdf([lines(72, 100, PROSE)])],
    ['docx', 'a.pdf', docx(paragraph('Words'))],
    ['xlsx', 'a.csv', workbook({ A: [['a']] })],
    ['html', 'a.xls', '<table><tr><td>a</td></tr></table>'],
    ['csv', 'a.xls', 'a\tb\n1\t2\n'],
    ['markdown', 'a.md', 'The header is %PDF-1.4 and more'],
    ['text', 'a.txt', 'Dear all, hello.\nGoodbye'],
  ])('finds %s in a file named %s', async (format, name, content) => {
    expect(await read(content, { name })).toMatchObject({ format });
  });

  test.each([
    ['encrypted', 'a.pdf', encryptedPdf()],
    [
      'encrypted',
      'a.docx',
      Buffer.concat([
        Buffer.from('d0cf11e0a1b11ae1', 'hex'),
        Buffer.alloc(600),
        Buffer.from('EncryptedPackage', 'utf16le'),
      ]),
    ],
    ['broken or cut short', 'a.pdf', pdf(['']).subarray(0, 100)],
    ['broken or cut short', 'a.docx', docx(paragraph('Words')).subarray(0, 500)],
    ['broken or cut short', 'a.png', PIXEL.subarray(0, 30)],
    ['holds no PDF data', 'a.pdf', 'Access denied'],
    ['none of the supported types', 'a.bin', Buffer.from([1, 0, 2, 0, 0, 0])],
    ['unpacks to 3 MB', 'a.docx', docx('', { 'word/media/b.bmp': Buffer.alloc(2 ** 21) })],
  ])('says "%s" of %s', async (words, name, content) => {
    await expect(read(content, { name })).rejects.toThrow(words);
  });

  test('refuses a page range where there are no pages', async () => {
    await expect(read(docx(paragraph('Words')), { pages: parseRanges('2') })).rejects.toThrow(
      'pages applies to PDFs and workbooks',
    );
  });
});

describe('encodings', () => {
  const GBK = Buffer.from('d5c5c8fd2cb1b1bea9cad0b3afd1f4c7f8', 'hex');

  test.each([
    ['gbk', '张三 | 北京市朝阳区', Buffer.concat([Buffer.from(`name,city\n${'bob,york\n'.repeat(30_000)}`), GBK])],
    ['shift_jis', '名前 | 住所', Buffer.from('96bc914f2c8f5a8f8a0a8db293a12c938c8b9e', 'hex')],
    ['big5', '姓名 | 城市', Buffer.from('a96da6572cabb0a5ab0aa4fda470a9fa2ca578a55f', 'hex')],
    ['windows-1252', 'René | Orléans', Buffer.from('name;ville\nRené;Orléans\n', 'latin1')],
    ['utf-16le', '| é | b |', Buffer.from('\ufeffé\tb\r\n1\t2', 'utf16le')],
    ['utf-8', '| é | b |', Buffer.from('\ufeffé,b\n1,2')],
  ])('reads and names %s', async (encoding, cells, bytes) => {
    const draft = await read(bytes, { name: 'a.csv' });
    expect(draft.encoding).toBe(encoding);
    expect(draft.markdown).toContain(cells);
  });

  test("obeys the caller's, and says when it does not fit", async () => {
    expect(await read(GBK, { name: 'a.csv', encoding: 'CP936' })).toMatchObject({ encoding: 'gbk', notes: [] });
    expect((await read(GBK, { name: 'a.csv', encoding: 'utf8' })).warnings![0]).toContain('not utf-8');
    await expect(read(GBK, { encoding: 'klingon' })).rejects.toThrow('"klingon" is unknown');
  });
});
