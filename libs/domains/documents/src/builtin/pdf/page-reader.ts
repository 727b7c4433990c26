import type { ExtractedImage, LayoutBlock, ParsedPage, ParseResult } from '@llamaindex/liteparse';
import type { Difficulty } from '../../draft.ts';
import { Images } from '../../markdown/images.ts';
import { formatPages } from '../../page-ranges.ts';
import type { ReadTask } from '../task.ts';
import type { ComposedPage } from './assemble.ts';
import { composePage, type Piece } from './compose.ts';
import { type Box, boxOf, holds } from './geometry.ts';
import { rightToLeftPages } from './inspector.ts';
import { OCR_PIXELS, recognise } from './ocr.ts';
import { dpiFor, renderPage } from './parser.ts';
import { isRightToLeft, isUnreadable, scannedPages, textOf } from './text-layer.ts';

const PROBLEMS = {
  failed: 'could not be read',
  withoutOcr: 'needed OCR, which was turned off',
  nothingFound: 'gave no text, even with OCR',
  doubtful: 'read badly with OCR; check ocr_languages',
  reversed: 'may have right-to-left words out of order',
};
const SMALLEST_FIGURE = 24;
const DRAWING_PIXELS = 1400;

/** Reads a PDF's pages a batch at a time, each in the way that suits it, and keeps what went wrong. */
export class PageReader {
  readonly images: Images;
  readonly difficulties = new Set<Difficulty>();
  usedOcr = false;
  private readonly problems = new Map<keyof typeof PROBLEMS, number[]>();

  constructor(
    private readonly pdf: Buffer,
    private readonly task: ReadTask,
  ) {
    this.images = new Images(task.images);
  }

  get warnings(): string[] {
    const ofPages = [...this.problems].map(
      ([problem, pages]) => `${pages.length > 1 ? 'Pages' : 'Page'} ${formatPages(pages)} ${PROBLEMS[problem]}.`,
    );
    return [...ofPages, ...this.images.warnings];
  }

  async *read(asked: number[], { pages, images }: ParseResult): AsyncGenerator<ComposedPage> {
    for (const number of asked) if (!pages.some((page) => page.pageNum === number)) this.note('failed', number);
    const scanned = await scannedPages(this.pdf, pages);
    const reversed = pages.filter((page) => isRightToLeft(textOf(page))).map((page) => page.pageNum);
    const reordered = await rightToLeftPages(this.pdf, reversed);
    for (const page of pages) {
      const number = page.pageNum;
      const own = images.filter((image) => image.page === number);
      const isScanned = scanned.has(number);
      const needsOcr = isScanned || isUnreadable(textOf(page));
      if (needsOcr) this.difficulties.add(isScanned ? 'scanned pages' : 'unreadable text');
      if (reversed.includes(number)) this.difficulties.add('right-to-left text');
      if (needsOcr && this.task.ocr === 'never') this.note('withoutOcr', number);

      let pieces: Piece[] | undefined;
      if (this.task.ocr === 'always' || (needsOcr && this.task.ocr !== 'never')) {
        pieces = await this.byOcr(page, own, needsOcr, isScanned);
      } else if (reversed.includes(number)) {
        pieces = this.inReadingOrder(page, own, reordered.get(number));
      }
      pieces ??= await this.byLayout(page, own);
      yield { number, label: page.pageLabel, height: page.height, pieces };
    }
  }

  private async byLayout(page: ParsedPage, images: ExtractedImage[]): Promise<Piece[]> {
    const { pieces, tables } = composePage(page, (block) => this.figure(block, images));
    if (tables.length > 0) this.difficulties.add('tables');
    if (!this.task.drawings || !hasDrawing(page, tables)) return pieces;
    const picture = await renderPage(this.pdf, page.pageNum, dpiFor(page, DRAWING_PIXELS));
    return picture
      ? [...pieces, wholePage(page, this.images.add(picture, 'image/png', `Page ${page.pageNum}`))]
      : pieces;
  }

  private async byOcr(
    page: ParsedPage,
    images: ExtractedImage[],
    needsOcr: boolean,
    isScanned: boolean,
  ): Promise<Piece[] | undefined> {
    this.usedOcr = true;
    const picture = await renderPage(this.pdf, page.pageNum, dpiFor(page, OCR_PIXELS));
    const read = picture && (await recognise(picture, this.task));
    const hasTrueText = page.textItems.length > 0 && (isScanned || !needsOcr);
    if (!read || (read.isDoubtful && hasTrueText)) {
      if (picture && !hasTrueText) this.note('nothingFound', page.pageNum);
      else if (read && isScanned) this.note('doubtful', page.pageNum);
      return undefined;
    }
    if (read.isDoubtful) this.note('doubtful', page.pageNum);
    const text = read.blocks;
    // Text that is really there is exact, and stays whatever OCR made of it.
    const missed = isScanned
      ? composePage(page).pieces.filter((piece) => !text.join(' ').includes(piece.markdown))
      : [];
    return [...missed, ...text.map((markdown) => wholePage(page, markdown)), ...this.figures(page, images)];
  }

  private inReadingOrder(page: ParsedPage, images: ExtractedImage[], markdown = ''): Piece[] | undefined {
    if (markdown.length > 0.8 * textOf(page).length) return [wholePage(page, markdown), ...this.figures(page, images)];
    this.note('reversed', page.pageNum);
    return undefined;
  }

  private figures(page: ParsedPage, images: ExtractedImage[]): Piece[] {
    const blocks = (page.blocks ?? []).filter((block) => block.kind === 'figure');
    return blocks.map((block) => wholePage(page, this.figure(block, images))).filter((piece) => piece.markdown);
  }

  private figure({ id }: LayoutBlock, images: ExtractedImage[]): string {
    const image = images.find((candidate) => candidate.id === id);
    if (!image?.bytes.length || Math.min(image.bbox.width, image.bbox.height) < SMALLEST_FIGURE) return '';
    return this.images.add(image.bytes, `image/${image.format === 'jpg' ? 'jpeg' : image.format}`);
  }

  private note(problem: keyof typeof PROBLEMS, page: number): void {
    const pages = this.problems.get(problem) ?? [];
    pages.push(page);
    this.problems.set(problem, pages);
  }
}

function wholePage({ width, height }: ParsedPage, markdown: string): Piece {
  return { markdown, box: { left: 0, top: 0, right: width, bottom: height } };
}

/** A diagram made of shapes is no image in the file, so its page stands in for it. */
function hasDrawing({ vectorGraphics }: ParsedPage, tables: Box[]): boolean {
  const shapes = (vectorGraphics?.shapes ?? []).filter(({ bbox }) => Math.min(bbox.width, bbox.height) > 8);
  return shapes.filter(({ bbox }) => !tables.some((table) => holds(table, boxOf(bbox)))).length >= 3;
}
