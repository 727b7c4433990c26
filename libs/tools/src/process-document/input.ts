import { Engine, Mode, Profile } from '@devtools/contracts/documents';
import { MEGABYTE } from '@devtools/platform/units';
import { z } from '@devtools/plugin-sdk';
import { type Conversion, encodingArgument, locationArgument, pagesArgument } from '../documents/index.ts';
import { pagingArguments, selectionOf } from '../long-text/index.ts';

const MOST_SOURCES = 25;
const MOST_IMAGES = 4;

/** The arguments that mcp-devtools takes and few calls need. */
const advanced = {
  timeout: z.number().positive().max(3600).optional().describe('Seconds that the work may take'),
  return_inline_only: z.boolean().optional().describe('Another name for inline'),
  cache_enabled: z.boolean().optional().describe('False converts again'),
  clear_file_cache: z.boolean().optional().describe('Converts again, and replaces the cached result'),
  max_concurrency: z.int().min(1).max(10).optional().describe('Sources converted at once'),
  max_file_size: z.number().positive().optional().describe("Megabytes, below the server's limit"),
  debug: z.boolean().optional().describe("Adds the cache key and the file's digest"),
  processing_mode: z.enum(['basic', 'advanced', 'ocr', 'tables', 'images']).optional(),
  enable_ocr: z.boolean().optional().describe('False turns OCR off; otherwise the pages that need it get it'),
  preserve_images: z.boolean().optional(),
  extract_images: z.boolean().optional().describe('True also attaches the images of an inline page'),
  output_format: z.enum(['markdown', 'json', 'both']).optional().describe('json answers inline with one record'),
  table_former_mode: z.enum(['fast', 'accurate']).optional(),
  cell_matching: z.boolean().optional(),
  vision_mode: z.enum(['standard', 'smoldocling', 'advanced']).optional(),
  diagram_description: z.boolean().optional(),
  chart_data_extraction: z.boolean().optional(),
  convert_diagrams_to_mermaid: z.boolean().optional(),
  generate_diagrams: z.boolean().optional(),
  enable_remote_services: z.boolean().optional().describe('False keeps images from the vision model'),
};

export const UNLISTED = Object.keys(advanced);

export const input = z.object({
  source: locationArgument.optional().meta({ listAs: { type: 'string', description: 'Path, URL or upload handle' } }),
  sources: z
    .array(locationArgument)
    .max(MOST_SOURCES)
    .optional()
    .meta({ listAs: { type: 'array', items: { type: 'string' } } }),
  profile: z
    .enum(['text-and-image', 'basic', 'scanned', 'llm-smoldocling', 'llm-external'])
    .optional()
    .describe('basic: text only. scanned: OCR on every page. llm-external: diagrams to Mermaid'),
  inline: z.boolean().optional().describe('Return the text and save nothing'),
  save_to: locationArgument.optional().meta({ listAs: { type: 'string', description: 'A .md path or a folder' } }),
  pages: pagesArgument,
  ...pagingArguments,
  engine: z.enum(['auto', 'docling', 'builtin']).optional(),
  ocr_languages: z
    .array(z.string().max(40))
    .max(8)
    .optional()
    .meta({ listAs: { type: 'array', items: { type: 'string' }, description: 'ISO codes' } }),
  encoding: encodingArgument.meta({ listAs: { type: 'string', description: 'Of CSV or text; guessed by default' } }),
  ...advanced,
});

export type Input = z.output<typeof input>;

const ENGINES = { auto: Engine.AUTO, docling: Engine.DOCLING, builtin: Engine.BUILTIN };
const MODES = {
  basic: Mode.BASIC,
  advanced: Mode.ADVANCED,
  tables: Mode.UNSPECIFIED,
  ocr: Mode.UNSPECIFIED,
  images: Mode.UNSPECIFIED,
};
const PROFILES = {
  'text-and-image': Profile.UNSPECIFIED,
  basic: Profile.BASIC,
  scanned: Profile.SCANNED,
  'llm-smoldocling': Profile.LLM_SMOLDOCLING,
  'llm-external': Profile.LLM_EXTERNAL,
};

export function conversionOf(input: Input): Conversion {
  const isRemoteAllowed = input.enable_remote_services !== false;
  return {
    options: {
      engine: input.engine && ENGINES[input.engine],
      profile: PROFILES[profileOf(input)],
      mode: input.vision_mode === 'advanced' ? Mode.ADVANCED : input.processing_mode && MODES[input.processing_mode],
      pages: input.pages,
      encoding: input.encoding,
      ocr: input.enable_ocr,
      ocrLanguages: input.ocr_languages,
      images: input.extract_images || (input.preserve_images ?? input.extract_images),
      fastTables: input.table_former_mode === 'fast',
      cellMatching: input.cell_matching,
      describeDiagrams: isRemoteAllowed && input.diagram_description,
      mermaid: isRemoteAllowed && (input.convert_diagrams_to_mermaid ?? input.generate_diagrams),
      chartData: isRemoteAllowed && input.chart_data_extraction,
    },
    selection: selectionOf(input),
    maxImages:
      input.extract_images || input.processing_mode === 'images' || input.profile === 'text-and-image'
        ? MOST_IMAGES
        : 0,
    refresh: input.clear_file_cache || input.cache_enabled === false,
    timeoutMs: input.timeout && Math.ceil(input.timeout * 1000),
    maxFileSize: input.max_file_size && input.max_file_size * MEGABYTE,
  };
}

function profileOf({ profile, vision_mode, processing_mode }: Input): keyof typeof PROFILES {
  if (profile) return profile;
  if (vision_mode === 'smoldocling') return 'llm-smoldocling';
  return processing_mode === 'ocr' ? 'scanned' : 'text-and-image';
}
