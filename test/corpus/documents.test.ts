import { readdirSync, readFileSync } from 'node:fs';
import { corpusPath, type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inline } from '../support/documents/calls.ts';
import { tableF1 } from '../support/documents/table-score.ts';

const FILES = readdirSync(corpusPath('documents'), { recursive: true, encoding: 'utf8' })
  .filter((file) => /\/.*\.\w+$/.test(file) && !file.includes('.expected.'))
  .sort();
/** A blank page, a workbook with nothing but a macro, and a row with a cell too many. */
const NOT_COMPLETE = {
  'olmocr/blank_book_pg1.pdf': 'empty',
  'calamine/vba.xlsm': 'empty',
  'docling/csv/csv-too-many-columns.csv': 'partial',
};
let platform: Platform;
let client: TestClient;

beforeAll(async () => {
  platform = await startPlatform({ shape: 'stdio' });
  client = await platform.connect();
});
afterAll(() => platform.stop());

function convert(file: string) {
  return inline(client, corpusPath('documents', file), { max_length: 1_000_000 });
}

function expected(file: string, extension: string) {
  return readFileSync(corpusPath('documents', `${file}.expected.${extension}`), 'utf8');
}

function wordsOf(text: string) {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function recall(text: string, wanted: string) {
  const found = new Set(wordsOf(text));
  return wordsOf(wanted).filter((word) => found.has(word)).length / wordsOf(wanted).length;
}

test.each(FILES)('converts %s', async (file) => {
  expect((await convert(file)).status).toBe(NOT_COMPLETE[file]);
});

test('finds the tables of ICDAR 2013', async () => {
  const scores = [];
  for (const file of FILES.filter((name) => name.startsWith('icdar2013/'))) {
    scores.push(tableF1((await convert(file)).text, JSON.parse(expected(file, 'json'))));
  }
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  console.log(`Table F1 ${mean.toFixed(3)} over ${scores.length} files`);
  expect(mean).toBeGreaterThan(0.83);
});

test.each(FILES.filter((file) => file.startsWith('made/')))('reads the words of %s', async (file) => {
  const score = recall((await convert(file)).text, expected(file, 'txt'));
  if (file.endsWith('.csv')) expect(score).toBe(1);
  else console.log(`OCR word recall ${score.toFixed(3)} in ${file}`);
  expect(score).toBeGreaterThan(0.85);
});

test.each(FILES.filter((file) => /^(?:icdar2013|olmocr)\/(?!blank|ff3d)/.test(file)))(
  'loses no text of %s',
  async (file) => {
    const { LiteParse } = await import('@llamaindex/liteparse');
    const { pages } = await new LiteParse({ ocrEnabled: false, quiet: true }).parse(corpusPath('documents', file));
    const letters = wordsOf((await convert(file)).text).join('');
    const words = pages.flatMap((page) => page.textItems.flatMap((item) => wordsOf(item.text)));

    expect(words.filter((word) => word.length > 2 && !letters.includes(word))).toEqual([]);
  },
);

test('puts right-to-left words in reading order', async () => {
  const file = 'docling/pdf/right_to_left_01.pdf';
  expect(wordsOf((await convert(file)).text).slice(0, 8)).toEqual(wordsOf(expected(file, 'md')).slice(0, 8));
});

test('keeps the text boxes of a Word 97 file', async () => {
  expect((await convert('anydoc/text.doc')).text).toContain('Inside the text box.');
});
