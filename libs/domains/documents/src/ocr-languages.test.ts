import { expect, test } from 'vitest';
import { languageFor, normaliseLanguages } from './ocr-languages.ts';

test.each([
  [['EN', 'eng', 'en_GB'], 'eng', 'en'],
  [['de', 'ger', 'deu', 'de-AT'], 'deu', 'de'],
  [['zh', 'zh-CN', 'zh-Hans', 'chi_sim', 'zho'], 'chi_sim', 'ch_sim'],
  [['zh-TW', 'zh-Hant'], 'chi_tra', 'ch_tra'],
  [['ja', 'jpn'], 'jpn', 'ja'],
])('%j are one language, which each engine gets by its own name', (codes, tesseract, easyocr) => {
  const languages = normaliseLanguages(codes);
  expect(languages.map((language) => [languageFor('tesseract', language), languageFor('easyocr', language)])).toEqual([
    [tesseract, easyocr],
  ]);
});

test('refuses what is no code', () => {
  expect(() => normaliseLanguages(['../eng'])).toThrow('is not an ISO 639 code');
});
