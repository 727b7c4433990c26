import type { Draft } from '../../draft.ts';
import { joinBlocks } from '../../markdown/escape.ts';
import { Images } from '../../markdown/images.ts';
import { formatPages } from '../../page-ranges.ts';
import type { ImageFormat } from '../../signature.ts';
import { type ReadTask, type Report, unreadable } from '../task.ts';
import { pageMark } from './assemble.ts';
import { recognise } from './ocr.ts';
import { tiffDirectories, turnTo } from './tiff.ts';
import { wantedPages } from './wanted-pages.ts';

export async function readImage(task: ReadTask, format: ImageFormat, report: Report): Promise<Draft> {
  const bytes = Buffer.from(task.bytes);
  const directories = format === 'tiff' ? tiffDirectories(bytes) : [];
  const pageCount = Math.max(1, directories.length);
  const pages = wantedPages(task, pageCount);
  const images = new Images(task.drawings);
  const blocks = [images.add(task.bytes, `image/${format}`)];
  const usedOcr = task.ocr !== 'never';
  const doubtful: number[] = [];
  const failed: number[] = [];

  for (const [done, page] of usedOcr ? pages.entries() : []) {
    const directory = directories[page - 1];
    if (directory) turnTo(bytes, directory);
    const read = await recognise(bytes, task).catch((error: unknown) => {
      if (done === 0) throw unreadable(format, error);
      failed.push(page);
      return undefined;
    });
    if (read?.isDoubtful) doubtful.push(page);
    blocks.push(pageCount > 1 ? pageMark(page) : '', ...(read?.blocks ?? []));
    report({ progress: done + 1, total: pages.length, message: `Page ${done + 1} of ${pages.length}` });
  }

  const warnings = usedOcr || task.drawings ? [] : ['An image needs OCR, which was turned off.'];
  if (doubtful.length > 0) {
    const where = pageCount > 1 ? `page ${formatPages(doubtful)}` : 'this image';
    warnings.push(`OCR was unsure of ${where}; check ocr_languages.`);
  }
  if (failed.length > 0)
    warnings.push(`The file is broken or cut short: page ${formatPages(failed)} could not be read.`);
  const markdown = joinBlocks(blocks);
  return { format, markdown, images: images.all, pageCount, pages, warnings, usedOcr, difficulties: ['only an image'] };
}
