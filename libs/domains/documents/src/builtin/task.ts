import type { ProgressUpdate } from '@devtools/platform/call';
import { codeOf, DevtoolsError, messageOf } from '@devtools/platform/errors';
import type { PageRange } from '../page-ranges.ts';

/** A file for the built-in engine, and all that it needs to know: the child process reads no settings. */
export interface ReadTask {
  bytes: Uint8Array;
  name: string;
  pages: PageRange[];
  encoding: string;
  textFormat: string;
  images: boolean;
  /** Also returns drawn diagrams, and an image file itself, as images for the vision model. */
  drawings: boolean;
  ocr: 'never' | 'as needed' | 'always';
  ocrLanguages: string[];
  /** The operator's folder of Tesseract languages. */
  tessdataPrefix?: string;
  /** Where the languages in use are unpacked. */
  tessdataCache: string;
  maxPages: number;
  maxUnpackedBytes: number;
}

export type Report = (update: ProgressUpdate) => void;

/** Words a parser's failure, which is nearly always the file's. */
export function unreadable(format: string, error: unknown): DevtoolsError {
  if (error instanceof DevtoolsError) return error;
  const detail = messageOf(error).slice(0, 200);
  if (/password|encrypt/i.test(detail)) {
    return new DevtoolsError(
      'invalid_argument',
      'The file is encrypted. Save a copy without its password, and convert that.',
    );
  }
  if (codeOf(error) === 'resourceLimit') {
    return new DevtoolsError('resource_exhausted', `The file is past a limit on size or nesting (${detail}).`);
  }
  return new DevtoolsError(
    'invalid_argument',
    `The file is broken or cut short: it cannot be read as ${format.toUpperCase()} (${detail}).`,
  );
}
