import { describe, expect, test } from 'vitest';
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
import { encryptedPdf, lines, pdf, PROSE } from '../../../../../test/support/documents/pdf.ts';
import { markdownOf, read } from '../../../../../test/support/documents/read.ts';
import { parseRanges } from '../page-ranges.ts';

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
