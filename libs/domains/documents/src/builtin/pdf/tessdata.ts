import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DevtoolsError } from '@devtools/platform/errors';
import { INSTALLED_LANGUAGES, languageFor } from '../../ocr-languages.ts';
import type { ReadTask } from '../task.ts';

/** Gathers the task's languages in one folder, as Tesseract needs. It would download any that it found missing. */
export function prepareLanguages(task: ReadTask): { tessdataPath: string; ocrLanguage: string } {
  mkdirSync(task.tessdataCache, { recursive: true });
  const names = task.ocrLanguages.map((language) => {
    const name = languageFor('tesseract', language);
    const file = `${name}.traineddata`;
    const target = join(task.tessdataCache, file);
    const own = task.tessdataPrefix && join(task.tessdataPrefix, file);
    if (INSTALLED_LANGUAGES.includes(name)) {
      if (!existsSync(target)) writeWhole(target, gunzipSync(readFileSync(packedLanguage(name))));
    } else if (own && existsSync(own)) {
      if (statSync(target, { throwIfNoEntry: false })?.size !== statSync(own).size)
        writeWhole(target, readFileSync(own));
    } else {
      const remedy = `Put ${file} in the folder that TESSDATA_PREFIX names; en, fr, de and zh need nothing.`;
      throw new DevtoolsError('failed_precondition', `The OCR language "${language}" is not installed. ${remedy}`);
    }
    return name;
  });
  return { tessdataPath: task.tessdataCache, ocrLanguage: names.join('+') };
}

function packedLanguage(name: string): string {
  return createRequire(import.meta.url).resolve(`@tesseract.js-data/${name}/4.0.0_best_int/${name}.traineddata.gz`);
}

/** Another process may be reading the folder. */
function writeWhole(path: string, data: Uint8Array): void {
  writeFileSync(`${path}.${process.pid}`, data);
  renameSync(`${path}.${process.pid}`, path);
}
