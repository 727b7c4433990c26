import type { Settings } from '@devtools/platform/config';
import type { Draft } from '../draft.ts';
import { languageFor } from '../ocr-languages.ts';
import type { Plan } from '../plan.ts';

/** The release from which headings are known to keep their levels. */
const HEADING_LEVELS_SINCE = 31;

/** A plan in docling-serve's terms. */
export function doclingOptions(
  plan: Plan,
  survey: Draft | undefined,
  minorVersion: number,
  settings: Settings,
): { do_ocr?: boolean } & Record<string, unknown> {
  const common = {
    to_formats: ['md'],
    image_export_mode: plan.images ? 'embedded' : 'placeholder',
    include_images: plan.images,
    images_scale: settings.DOCLING_IMAGE_SCALE,
  };
  if (plan.vlm) return { ...common, pipeline: 'vlm', vlm_pipeline_preset: plan.vlm };

  const difficulties = survey ? (survey.difficulties ?? []) : ['scanned pages'];
  const mustForce = plan.ocr === 'always' || difficulties.includes('unreadable text');
  const hasPictures = difficulties.includes('scanned pages') || difficulties.includes('only an image');
  const usesOcr = plan.ocr !== 'never' && (mustForce || hasPictures);
  const engine = settings.DOCLING_OCR_ENGINE;

  return {
    ...common,
    do_ocr: usesOcr,
    ...(usesOcr && {
      force_ocr: mustForce,
      ocr_engine: engine,
      ocr_lang: plan.ocrLanguages.map((code) => languageFor(engine, code)),
    }),
    do_table_structure: plan.tables !== 'off',
    table_mode: plan.tables === 'fast' ? 'fast' : 'accurate',
    table_cell_matching: plan.cellMatching,
    ...(minorVersion >= HEADING_LEVELS_SINCE && { do_pdf_heading_hierarchy: true }),
  };
}
