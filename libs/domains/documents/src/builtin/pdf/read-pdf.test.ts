import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PIXEL } from '../../../../../../test/support/documents/office.ts';
import {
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
} from '../../../../../../test/support/documents/pdf.ts';
import { markdownOf, read, tessdataCache } from '../../../../../../test/support/documents/read.ts';
import { tiff } from '../../../../../../test/support/documents/tiff.ts';
import { parseRanges } from '../../page-ranges.ts';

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
    for (const end of [-9000, fax.length / 2 + 4]) {
      expect(await read(fax.subarray(0, end))).toMatchObject({
        markdown: expect.stringContaining('Payment is due'),
        warnings: ['The file is broken or cut short: page 2 could not be read.'],
      });
    }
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
