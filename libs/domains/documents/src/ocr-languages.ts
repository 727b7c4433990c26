import { DevtoolsError } from '@devtools/platform/errors';

export type OcrEngine = 'tesseract' | 'easyocr' | 'rapidocr';

/** Tesseract's names for those that come with the product. */
export const INSTALLED_LANGUAGES = ['eng', 'fra', 'deu', 'chi_sim'];

/** Tesseract names languages by ISO 639-2/T, which `Intl` can shorten but not lengthen. */
const THREE_LETTERS = (
  'afr amh ara asm aze bel ben bod bos bul cat ces cym dan deu ell eng epo est eus fas fil fin fra gle glg guj heb hin hrv ' +
  'hun hye ind isl ita jpn kan kat kaz khm kir kor lao lat lav lit mal mar mkd mlt mon msa mya nep nld nor pan pol por pus ' +
  'ron rus sin slk slv spa sqi srp swa swe tam tel tgk tha tur uig ukr urd uzb vie yid'
).split(' ');
const ALIASES = new Map(
  Object.entries({
    chi_sim: 'zh',
    ch_sim: 'zh',
    chi_tra: 'zh-Hant',
    ch_tra: 'zh-Hant',
    nb: 'no',
  }),
);

/** One spelling for each language: `DE`, `de-AT`, `ger` and `deu` are all `de`. Chinese keeps its script. */
export function normaliseLanguages(codes: string[]): string[] {
  const languages = codes.flatMap((code) => code.split(/[+,\s]+/)).filter(Boolean);
  return [...new Set(languages.map(normalise))];
}

function normalise(code: string): string {
  const tag = (ALIASES.get(code.toLowerCase()) ?? code).replaceAll('_', '-');
  if (!/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?$/i.test(tag)) {
    throw new DevtoolsError(
      'invalid_argument',
      `ocr_languages: "${code}" is not an ISO 639 code such as en, de or zh.`,
    );
  }
  const { language, script } = new Intl.Locale(tag).maximize();
  return language === 'zh' && script === 'Hant' ? 'zh-Hant' : language;
}

/** An engine's own name for a normalised language. */
export function languageFor(engine: OcrEngine, language: string): string {
  const names: Record<OcrEngine, Record<string, string>> = {
    tesseract: { zh: 'chi_sim', 'zh-Hant': 'chi_tra' },
    easyocr: { zh: 'ch_sim', 'zh-Hant': 'ch_tra', sr: 'rs_cyrillic', fil: 'tl' },
    rapidocr: { zh: 'chinese', 'zh-Hant': 'chinese', en: 'english' },
  };
  const own = names[engine][language];
  if (own || engine !== 'tesseract') return own ?? language;
  return THREE_LETTERS.find((code) => new Intl.Locale(code).language === language) ?? language;
}
