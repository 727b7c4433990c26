import { baseUrl, choice, decimal, duration, flag, integer, list, path, secret, text } from '../fields.ts';

export const documentsSettings = {
  DOCUMENT_ENGINE: choice('auto', 'builtin', 'docling')
    .prefault('auto')
    .describe('The engine of a call that names none: `auto`, `builtin` or `docling`.'),
  DOCUMENT_ROOTS: list(path())
    .prefault('')
    .describe("Folders of the gateway's machine whose files network callers may read or save to."),
  HOST_MOUNT_SOURCE: text()
    .optional()
    .describe('A path that begins with this is read from beneath `HOST_MOUNT_TARGET`.'),
  HOST_MOUNT_TARGET: path()
    .optional()
    .describe('Where that folder is mounted, `/host_files` if only the source is set. It counts as a root.'),
  DOCUMENT_WAIT: duration()
    .prefault('50s')
    .describe('How long a call waits before it answers that the work is still running.'),
  DOCUMENT_WORKERS: integer(1, 64)
    .prefault('2')
    .describe('Child processes that convert at once. One more is kept for small files.'),
  DOCUMENT_WORKER_MEMORY: integer(64)
    .prefault('1536')
    .describe('Megabytes of memory past which a child process is ended.'),
  DOCUMENT_QUEUE_SIZE: integer(1)
    .prefault('64')
    .describe(
      'Conversions and downloads that one process holds, running or waiting. One caller may hold half of them.',
    ),
  DOCUMENT_MAX_PAGES: integer(1).prefault('5000').describe('Pages in one conversion.'),
  DOCUMENT_MAX_UNPACKED_SIZE: decimal(1).prefault('500').describe('Megabytes that an Office file may unpack to.'),
  DOCUMENT_CALLER_QUOTA: decimal(0.1)
    .prefault('1024')
    .describe('Megabytes of files and results stored for one caller.'),
  DOCUMENT_TOTAL_QUOTA: decimal(0.1).prefault('4096').describe('Megabytes of files and results stored in all.'),
  DOCUMENT_UPLOAD_TTL: duration()
    .prefault('1h')
    .describe('How long an upload address is valid, and then how long its file is kept.'),
  TESSDATA_PREFIX: path()
    .optional()
    .describe('A folder of `.traineddata` files, for OCR languages beyond en, fr, de and zh.'),
  DOCLING_MAX_FILE_SIZE: decimal(0.001, 1024).prefault('100').describe('Megabytes in one file, for either engine.'),
  DOCLING_TIMEOUT: duration()
    .prefault('300s')
    .describe('The limit on one conversion by either engine, for a call that sets no `timeout`.'),
  DOCLING_OCR_LANGUAGES: list(text()).prefault('en').describe('ISO 639 codes, for a call that names none.'),
  DOCLING_CACHE_ENABLED: flag().prefault('true').describe('Answers a repeated conversion from its stored result.'),
  DOCLING_CACHE_MAX_AGE_HOURS: decimal(0.001, 8760).prefault('24').describe('How long results are kept.'),
  DOCLING_CACHE_DIR: path()
    .optional()
    .describe('Where files and results are kept without PostgreSQL, in place of `documents/` in the data folder.'),
  DOCLING_SERVE_URL: baseUrl()
    .optional()
    .describe('The address of docling-serve. Unset, the built-in engine does everything.'),
  DOCLING_SERVE_API_KEY: secret().optional().describe('Sent to it as `X-Api-Key`.'),
  DOCLING_EXTRA_CA_CERTS: path()
    .optional()
    .describe('A PEM file of further authorities to trust for docling-serve and the vision model.'),
  DOCLING_OCR_ENGINE: choice('easyocr', 'rapidocr', 'tesseract')
    .prefault('easyocr')
    .describe("Docling's OCR: `easyocr`, `rapidocr` or `tesseract`."),
  DOCLING_IMAGE_SCALE: decimal(0.5, 4)
    .prefault('2')
    .describe('The resolution of the images that Docling cuts out; 1 is 72 dpi.'),
  DOCLING_VISION_MODEL: text()
    .toLowerCase()
    .prefault('smoldocling')
    .describe("The preset of Docling's VLM pipeline, for `llm-smoldocling`."),
  DOCLING_PYTHON_PATH: text()
    .prefault('python3')
    .describe('The Python in the command that `doctor` prints to start docling-serve.'),
  DOCLING_HARDWARE_ACCELERATION: choice('auto', 'mps', 'cuda', 'cpu')
    .prefault('auto')
    .describe('The device in that command: `auto`, `mps`, `cuda` or `cpu`.'),
  DOCLING_VLM_API_URL: baseUrl()
    .optional()
    .describe('An OpenAI-compatible endpoint for `llm-external`, such as `http://localhost:11434/v1`.'),
  DOCLING_VLM_MODEL: text().optional().describe('Its model.'),
  DOCLING_VLM_API_KEY: secret().optional().describe('Its key.'),
  DOCLING_VLM_TIMEOUT: duration().prefault('240s').describe('The limit on one of its answers.'),
  DOCLING_LLM_MAX_TOKENS: integer(1).prefault('4096').describe('The limit on the length of one of its answers.'),
  DOCLING_LLM_TEMPERATURE: decimal(0, 2).prefault('0.1').describe('Its temperature.'),
};
