import type { Draft } from '../../draft.ts';
import { joinBlocks } from '../../markdown/escape.ts';
import { Images } from '../../markdown/images.ts';
import { requirePages } from '../../page-ranges.ts';
import type { ImageFormat } from '../../signature.ts';
import { type ReadTask, unreadable } from '../task.ts';
import { recognise } from './ocr.ts';

export async function readImage(task: ReadTask, format: ImageFormat): Promise<Draft> {
  const pages = requirePages(task.pages, 1, 'page');
  const images = new Images(task.drawings);
  const warnings: string[] = [];
  const read =
    task.ocr === 'never'
      ? undefined
      : await recognise(task.bytes, task).catch((error: unknown) => {
          throw unreadable(format, error);
        });
  if (task.ocr === 'never' && !task.drawings) warnings.push('An image needs OCR, which was turned off.');
  if (read?.isDoubtful) warnings.push('OCR was unsure of this image; check ocr_languages.');
  if (format === 'tiff' && hasSecondPage(Buffer.from(task.bytes))) {
    warnings.push('Only the first page of a TIFF is read; save it as a PDF.');
  }

  return {
    format,
    markdown: joinBlocks([images.add(task.bytes, `image/${format}`), ...(read?.blocks ?? [])]),
    images: images.all,
    pageCount: 1,
    pages,
    warnings,
    usedOcr: task.ocr !== 'never',
    difficulties: ['only an image'],
  };
}

/** Each page's directory of 12-byte entries ends with the offset of the next. */
function hasSecondPage(tiff: Buffer): boolean {
  const read = tiff[0] === 0x49 ? tiff.readUIntLE.bind(tiff) : tiff.readUIntBE.bind(tiff);
  const next = read(4, 4) + 2 + 12 * read(read(4, 4), 2);
  return next + 4 <= tiff.length && read(next, 4) !== 0;
}
