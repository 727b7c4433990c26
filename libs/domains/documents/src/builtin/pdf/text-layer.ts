import type { ParsedPage } from '@llamaindex/liteparse';
import { dpiFor, pdfParser, renderPage } from './parser.ts';

/** A scan may carry a stamp or a fax header as real text, but no more than this. */
const STAMP_LENGTH = 200;
const THUMBNAIL_PIXELS = 300;

function count(text: string, pattern: RegExp): number {
  return text.length - text.replace(pattern, '').length;
}

export function textOf(page: ParsedPage): string {
  return page.textItems.map((item) => item.text).join(' ');
}

/** A font with no Unicode map yields glyph numbers: control and private characters, or letters without vowels. */
export function isUnreadable(text: string): boolean {
  const ink = text.length - count(text, /\s+/g);
  if (ink < 20) return false;
  if (count(text, /[\p{Cc}\p{Co}\ufffd]+|\(cid:\d+\)/gu) > 0.15 * ink) return true;
  const letters = count(text, /[a-z]+/gi);
  if (letters < 100 || letters < 0.7 * ink) return false;
  // Glyph numbers of common fonts fall on the capitals, with about one vowel in seven. Real words have one in three.
  return count(text, /[aeiouy]+/gi) < (count(text, /[A-Z]+/g) > 0.8 * letters ? 0.2 : 0.1) * letters;
}

export function isRightToLeft(text: string): boolean {
  const letters = count(text, /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+/g);
  return letters > 0 && letters > 0.2 * count(text, /\p{L}+/gu);
}

/** The pages that show text only as a picture or as outlines. Pages with plenty of real text are not examined. */
export async function scannedPages(pdf: Uint8Array, pages: ParsedPage[]): Promise<Set<number>> {
  const sparse = pages.filter((page) => page.textItems.length < STAMP_LENGTH && textOf(page).length < STAMP_LENGTH);
  const scanned = new Set<number>();
  if (sparse.length === 0) return scanned;
  const stats = await pdfParser({ targetPages: sparse.map((page) => page.pageNum).join(',') }).isComplex(pdf);
  for (const page of sparse) {
    const { fullPageImage, imageCoverage = 0 } = stats.find(({ pageNumber }) => pageNumber === page.pageNum) ?? {};
    const isPicture = fullPageImage || imageCoverage > 0.6;
    // A page with no text at all is a scan unless it is blank.
    if (isPicture || (!textOf(page).trim() && (await renderPage(pdf, page.pageNum, dpiFor(page, THUMBNAIL_PIXELS))))) {
      scanned.add(page.pageNum);
    }
  }
  return scanned;
}
