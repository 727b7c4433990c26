import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { MessageInitShape } from '@bufbuild/protobuf';
import type { CheckSchema } from '@devtools/contracts/common';
import type { Settings } from '@devtools/platform/config';
import { messageOf } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import { Inject, Injectable } from '@nestjs/common';
import { DoclingClient } from './docling/docling-client.ts';
import { INSTALLED_LANGUAGES, languageFor, normaliseLanguages } from './ocr-languages.ts';
import { Storage } from './storage/storage.ts';
import { VisionClient } from './vision/vision-client.ts';

type Check = MessageInitShape<typeof CheckSchema>;

@Injectable()
export class Diagnosis {
  constructor(
    private readonly storage: Storage,
    private readonly docling: DoclingClient,
    private readonly vision: VisionClient,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async checks(signal: AbortSignal): Promise<Check[]> {
    const { DOCLING_SERVE_URL, DOCLING_VLM_API_URL, DOCUMENT_ENGINE } = this.settings;
    const start = `To run Docling here:\n${startCommand(this.settings)}`;
    const withoutDocling = {
      name: 'Docling (not configured)',
      ok: DOCUMENT_ENGINE !== 'docling',
      remedy: `Docling is optional. ${start}\nThen set DOCLING_SERVE_URL=http://127.0.0.1:5001.`,
    };
    return Promise.all([
      attempt('storage', () => this.storage.store.usage('')),
      attempt('built-in engine', async () => this.requireInstalled()),
      DOCLING_SERVE_URL ? attempt('Docling', () => this.docling.requireReady(signal), start) : withoutDocling,
      ...(DOCLING_VLM_API_URL ? [attempt('vision model', () => this.vision.requireReady(signal))] : []),
    ]);
  }

  private requireInstalled(): void {
    const { DOCLING_OCR_LANGUAGES, TESSDATA_PREFIX } = this.settings;
    createRequire(import.meta.url).resolve('@llamaindex/liteparse');
    for (const name of normaliseLanguages(DOCLING_OCR_LANGUAGES).map((language) =>
      languageFor('tesseract', language),
    )) {
      if (
        INSTALLED_LANGUAGES.includes(name) ||
        (TESSDATA_PREFIX && existsSync(join(TESSDATA_PREFIX, `${name}.traineddata`)))
      )
        continue;
      throw new Error(`DOCLING_OCR_LANGUAGES needs ${name}.traineddata in the folder that TESSDATA_PREFIX names.`);
    }
  }
}

async function attempt(name: string, probe: () => Promise<unknown>, advice = ''): Promise<Check> {
  try {
    await probe();
    return { name, ok: true };
  } catch (error) {
    return { name, ok: false, remedy: `${messageOf(error)} ${advice}`.trim() };
  }
}

/** Installs into an environment of its own, since a system's Python refuses packages. */
function startCommand({
  DOCLING_PYTHON_PATH,
  DOCLING_HARDWARE_ACCELERATION,
  DOCLING_OCR_ENGINE,
  DEVTOOLS_DATA_DIR,
}: Settings): string {
  const folder = join(DEVTOOLS_DATA_DIR, 'docling');
  const extra = { easyocr: 'easyocr', rapidocr: 'rapidocr onnxruntime', tesseract: '' }[DOCLING_OCR_ENGINE];
  return [
    `${quoted(DOCLING_PYTHON_PATH)} -m venv ${quoted(folder)}`,
    `${quoted(join(folder, 'bin/pip'))} install docling-serve ${extra}`.trim(),
    `DOCLING_DEVICE=${DOCLING_HARDWARE_ACCELERATION} ${quoted(join(folder, 'bin/docling-serve'))} run --host 127.0.0.1 --port 5001`,
  ].join(' && ');
}

function quoted(word: string): string {
  return /^[\w./~-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
