import { LiteParse, type LiteParseConfig } from '@llamaindex/liteparse';

/** The library's defaults drop pages past 1,000, small print and whatever repeats in the margins, and run OCR. */
export function pdfParser(config: Partial<LiteParseConfig> = {}): LiteParse {
  return new LiteParse({
    maxPages: 1_000_000,
    keepHeadersFooters: true,
    preserveVerySmallText: true,
    ocrEnabled: false,
    outputFormat: 'json',
    quiet: true,
    ...config,
  });
}

export const LAYOUT: Partial<LiteParseConfig> = {
  extractBlocks: true,
  emitWordBoxes: true,
  extractVectorGraphics: true,
};

/** The resolution at which a page's longer side has this many pixels. */
export function dpiFor({ width, height }: { width: number; height: number }, pixels: number): number {
  return Math.min(400, (72 * pixels) / Math.max(width, height, 1));
}

export async function renderPage(pdf: Uint8Array, page: number, dpi: number): Promise<Buffer | undefined> {
  const [shot] = await pdfParser({ dpi }).screenshot(pdf, [page]);
  return shot && !shot.isSolidFill ? shot.imageBuffer : undefined;
}
