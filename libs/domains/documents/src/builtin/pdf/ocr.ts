import type { ParsedPage } from '@llamaindex/liteparse';
import type { ReadTask } from '../task.ts';
import { composePage } from './compose.ts';
import { dpiFor, LAYOUT, pdfParser } from './parser.ts';
import { prepareLanguages } from './tessdata.ts';

/** A letter page at 200 dots per inch. */
export const OCR_PIXELS = 2200;
const CONFIDENT = 0.8;
const DOUBTFUL = 0.6;

/** Tesseract puts spaces between words that Chinese and Japanese write without. */
const FALSE_SPACE = /(?<=[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff1f]) (?=[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff1f])/g;

export interface Recognised {
  /** Markdown, in reading order. */
  blocks: string[];
  isDoubtful: boolean;
}

/** Reads the text in an image. One that reads badly is tried the other three ways up. */
export async function recognise(image: Uint8Array, task: ReadTask): Promise<Recognised | undefined> {
  const [size] = (await pdfParser().parse(image)).pages;
  if (!size) return undefined;
  const config = { ...LAYOUT, ...prepareLanguages(task), ocrEnabled: true, dpi: dpiFor(size, OCR_PIXELS) };
  let best: { page: ParsedPage; quality: number; characters: number } | undefined;
  for (const angle of [0, 90, 270, 180] as const) {
    const [page] = (await pdfParser({ ...config, pageOrientationCorrections: [{ page: 1, angle }] }).parse(image))
      .pages;
    if (!page?.textItems.length && angle === 0) return undefined;
    const reading = page && { page, ...qualityOf(page) };
    // A turn has to be clearly better, or noise would win on a poor scan.
    if (reading && (!best || scoreOf(reading) > 1.2 * scoreOf(best))) best = reading;
    if (best && best.quality >= CONFIDENT) break;
  }
  if (!best) return undefined;
  const blocks = composePage(best.page).pieces.map(({ markdown }) => markdown.replace(FALSE_SPACE, ''));
  return { blocks, isDoubtful: best.quality < DOUBTFUL };
}

function scoreOf({ quality, characters }: { quality: number; characters: number }): number {
  return quality ** 2 * characters;
}

/** Mean confidence by character. Tesseract reads sideways words well but out of order, so they count for nothing. */
function qualityOf(page: ParsedPage): { quality: number; characters: number } {
  let characters = 0;
  let trusted = 0;
  for (const { text, width, height, confidence = 0 } of page.textItems) {
    characters += text.length;
    if (width > height || text.length < 3) trusted += confidence * text.length;
  }
  return { quality: trusted / (characters || 1), characters };
}
