import { Engine, Mode, type Options, Profile } from '@devtools/contracts/documents';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import type { ReadTask } from './builtin/task.ts';
import { normaliseLanguages } from './ocr-languages.ts';
import { parseRanges } from './page-ranges.ts';

export interface VisionPlan {
  model: string;
  describe: boolean;
  mermaid: boolean;
  chartData: boolean;
}

/** A request's options with every default filled in. Two requests with one plan have one result. */
export interface Plan extends Pick<ReadTask, 'pages' | 'encoding' | 'textFormat' | 'images' | 'ocr' | 'ocrLanguages'> {
  /** `prefer docling` falls back to the built-in engine; `by content` chooses from a first, quick reading. */
  route: 'builtin' | 'docling' | 'prefer docling' | 'by content';
  reason: string;
  /** The preset of Docling's VLM pipeline. */
  vlm?: string;
  vision?: VisionPlan;
  tables: 'off' | 'fast' | 'accurate';
  cellMatching: boolean;
}

const ENGINES = { auto: Engine.AUTO, builtin: Engine.BUILTIN, docling: Engine.DOCLING };
const NO_DOCLING = 'DOCLING_SERVE_URL is not set; `mcp-devtools doctor` prints the command that starts docling-serve.';
const NO_VISION = 'DOCLING_VLM_API_URL and DOCLING_VLM_MODEL, an OpenAI-compatible endpoint and its model';

export function planOf(options: Options, settings: Settings): Plan {
  const { profile, encoding, textFormat, fastTables, cellMatching = true } = options;
  const engine = options.engine || ENGINES[settings.DOCUMENT_ENGINE];
  const { vision, vlm } = modelsFor(options, engine, settings);
  const tables = fastTables ? 'fast' : 'accurate';
  const ocr = profile === Profile.SCANNED ? 'always' : 'as needed';
  return {
    ...(vlm
      ? { route: 'docling', reason: "Docling's VLM pipeline was asked for" }
      : routeOf(engine, options, settings)),
    pages: parseRanges(options.pages),
    encoding: encoding.trim(),
    textFormat,
    images: vision !== undefined || (options.images ?? profile !== Profile.BASIC),
    ocr: options.ocr === false ? 'never' : ocr,
    ocrLanguages: languagesOf(options.ocrLanguages, settings),
    vlm,
    vision,
    tables: profile === Profile.BASIC ? 'off' : tables,
    cellMatching,
  };
}

function languagesOf(asked: string[], settings: Settings): string[] {
  const languages = normaliseLanguages(asked);
  return languages.length > 0 ? languages : normaliseLanguages(settings.DOCLING_OCR_LANGUAGES);
}

function modelsFor(options: Options, engine: Engine, settings: Settings): Pick<Plan, 'vision' | 'vlm'> {
  const isExternal = options.profile === Profile.LLM_EXTERNAL;
  const { describeDiagrams: describe = isExternal, mermaid = isExternal, chartData } = options;
  const model = settings.DOCLING_VLM_API_URL && settings.DOCLING_VLM_MODEL;
  const wantsVision = describe || mermaid || chartData;
  const vision = wantsVision && model ? { model, describe, mermaid, chartData } : undefined;
  const hasDocling = Boolean(settings.DOCLING_SERVE_URL);

  if (options.profile === Profile.LLM_SMOLDOCLING) {
    if (!hasDocling) throw new DevtoolsError('failed_precondition', `llm-smoldocling needs Docling, and ${NO_DOCLING}`);
    if (engine === Engine.BUILTIN)
      throw new DevtoolsError('invalid_argument', 'llm-smoldocling runs only on Docling. Pass engine: docling.');
  }
  if (wantsVision && !vision) {
    throw new DevtoolsError(
      'failed_precondition',
      `Describing diagrams needs ${NO_VISION}. Without them, use another profile.`,
    );
  }
  return { vision, vlm: options.profile === Profile.LLM_SMOLDOCLING ? settings.DOCLING_VISION_MODEL : undefined };
}

function routeOf(
  engine: Engine,
  { profile, mode }: Options,
  { DOCLING_SERVE_URL }: Settings,
): Pick<Plan, 'route' | 'reason'> {
  if (engine === Engine.BUILTIN) return { route: 'builtin', reason: 'requested' };
  if (engine === Engine.DOCLING) {
    if (!DOCLING_SERVE_URL) throw new DevtoolsError('failed_precondition', `${NO_DOCLING} Or pass engine: builtin.`);
    return { route: 'docling', reason: 'requested' };
  }
  if (!DOCLING_SERVE_URL) return { route: 'builtin', reason: 'Docling is not configured' };
  if (mode === Mode.ADVANCED) return { route: 'prefer docling', reason: 'processing_mode is advanced' };
  if (mode === Mode.BASIC || profile === Profile.BASIC)
    return { route: 'builtin', reason: 'basic processing was asked for' };
  return { route: 'by content', reason: 'nothing in it needs Docling' };
}
