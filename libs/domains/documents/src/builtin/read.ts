import { DevtoolsError } from '@devtools/platform/errors';
import type { Draft } from '../draft.ts';
import { isEveryPage } from '../page-ranges.ts';
import { signatureOf } from '../signature.ts';
import type { ReadTask, Report } from './task.ts';

/** Reads a file by what it holds. Each reader is loaded on first use, so a missing native one disables only itself. */
export async function readDocument(task: ReadTask, report: Report): Promise<Draft> {
  const draft = await readByContent(task, report);
  if (!draft.pages && !isEveryPage(task.pages)) {
    const advice = 'Leave it out, and use query or start_index to reach a part.';
    throw new DevtoolsError(
      'invalid_argument',
      `pages applies to PDFs and workbooks, and this is ${draft.format}. ${advice}`,
    );
  }
  return draft;
}

async function readByContent(task: ReadTask, report: Report): Promise<Draft> {
  const signature = signatureOf(task.bytes);
  switch (signature) {
    case undefined:
      return (await import('./text/read-text.ts')).readText(task);
    case 'zip':
    case 'ole':
    case 'rtf':
      return (await import('./office/read-office.ts')).readOffice(task, signature);
    case 'pdf':
      return (await import('./pdf/read-pdf.ts').catch(withoutPdfium)).readPdf(task, report);
    default:
      return (await import('./pdf/read-image.ts').catch(withoutPdfium)).readImage(task, signature, report);
  }
}

function withoutPdfium(cause: unknown): never {
  const message = 'The PDF and OCR library does not load on this platform. Reinstall with npm install, or use Docling.';
  throw new DevtoolsError('failed_precondition', message, { cause });
}
