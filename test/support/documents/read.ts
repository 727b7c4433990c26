import { rmSync } from 'node:fs';
import { temporaryFolder } from '@devtools/testing';
import { afterAll } from 'vitest';
import { readDocument } from '../../../libs/domains/documents/src/builtin/read.ts';
import type { ReadTask } from '../../../libs/domains/documents/src/builtin/task.ts';
import { parseRanges } from '../../../libs/domains/documents/src/page-ranges.ts';

export const tessdataCache = temporaryFolder();
afterAll(() => rmSync(tessdataCache, { recursive: true }));

export function read(content: Uint8Array | string, task: Partial<ReadTask> = {}) {
  const defaults = {
    name: 'file',
    pages: parseRanges(''),
    encoding: '',
    textFormat: '',
    images: true,
    drawings: false,
  };
  const limits = { maxPages: 5000, maxUnpackedBytes: 2 ** 20 };
  const ocr = { ocr: 'as needed' as const, ocrLanguages: ['en'], tessdataCache };
  return readDocument({ bytes: Buffer.from(content), ...defaults, ...limits, ...ocr, ...task }, () => {});
}

export async function markdownOf(...given: Parameters<typeof read>) {
  return (await read(...given)).markdown;
}
