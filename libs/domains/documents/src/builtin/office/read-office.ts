import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { DevtoolsError } from '@devtools/platform/errors';
import { formatFromBytes, initSync, toDocument } from '@firecrawl/anydoc-wasm';
import type { Draft } from '../../draft.ts';
import { joinBlocks } from '../../markdown/escape.ts';
import { Images } from '../../markdown/images.ts';
import { type ReadTask, unreadable } from '../task.ts';
import { Archive } from './archive.ts';
import { ModelWriter } from './model-markdown.ts';
import { withExplicitLevels } from './style-numbering.ts';
import { docMargins, docxMargins } from './word-margins.ts';

type Container = 'zip' | 'ole' | 'rtf';

const ENCRYPTED_PACKAGE = Buffer.from('EncryptedPackage', 'utf16le');
const WORKBOOK_STREAM = Buffer.from('Workbook\0', 'utf16le');
let isLoaded = false;

/** Word, PowerPoint, Excel and their OpenDocument and RTF kin. */
export async function readOffice(task: ReadTask, container: Container): Promise<Draft> {
  try {
    return await readPackage(task, container);
  } catch (error) {
    throw unreadable(extname(task.name).slice(1) || container, error);
  }
}

async function readPackage(task: ReadTask, container: Container): Promise<Draft> {
  const archive = container === 'zip' ? new Archive(task.bytes, task.maxUnpackedBytes) : undefined;
  const format = formatOf(task.bytes, archive);
  if (!format) {
    if (Buffer.from(task.bytes).includes(ENCRYPTED_PACKAGE)) throw new Error('encrypted');
    throw new DevtoolsError(
      'invalid_argument',
      'The file is an archive or is broken: it holds no Word, PowerPoint or Excel document.',
    );
  }
  const images = new Images(task.images);
  const draft =
    format === 'xlsx' || format === 'ods'
      ? await workbookDraft(task, format, images, archive)
      : await documentDraft(task, format, images, archive);
  return { ...draft, images: images.all, warnings: images.warnings };
}

function formatOf(bytes: Uint8Array, archive?: Archive): string | undefined {
  if (archive?.names.some((name) => name.startsWith('xl/workbook.'))) return 'xlsx';
  if (!isLoaded)
    initSync({
      module: readFileSync(createRequire(import.meta.url).resolve('@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm')),
    });
  isLoaded = true;
  // The reader is stricter about containers than Excel is, and knows no .xls that an export library wrote.
  return formatFromBytes(bytes) ?? (!archive && Buffer.from(bytes).includes(WORKBOOK_STREAM) ? 'xlsx' : undefined);
}

async function workbookDraft(task: ReadTask, family: string, images: Images, archive?: Archive): Promise<Draft> {
  const { readWorkbook } = await import('../sheets/read-workbook.ts');
  const withMacros = archive?.names.includes('xl/vbaProject.bin') ? 'xlsm' : family;
  const draft = readWorkbook(task, archive ? withMacros : 'xls');
  const media = images.wanted ? (archive?.parts(/^xl\/media\/.+\.(?:png|jpe?g|gif)$/i) ?? []) : [];
  const links = media.map(([name, data]) =>
    images.add(data, `image/${extname(name).slice(1).toLowerCase().replace('jpg', 'jpeg')}`),
  );
  return { ...draft, markdown: joinBlocks([draft.markdown, ...links]) };
}

async function documentDraft(task: ReadTask, format: string, images: Images, archive?: Archive): Promise<Draft> {
  const body = new ModelWriter(
    toDocument(archive ? (withExplicitLevels(archive) ?? task.bytes) : task.bytes),
    images,
  ).write();
  const legacy = format === 'doc' ? await docMargins(task.bytes, body) : undefined;
  return {
    format,
    markdown: joinBlocks([body, legacy?.markdown ?? '', archive ? docxMargins(archive) : '']),
    ...archive?.titleAndAuthor(),
    pageCount: archive?.names.filter((name) => /^ppt\/slides\/[^/]+\.xml$/.test(name)).length,
    notes: legacy?.notes,
  };
}
