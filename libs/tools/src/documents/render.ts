import { type ConvertResponse, Engine, Outcome, type Running } from '@devtools/contracts/documents';
import type { ContentBlock } from '@devtools/plugin-sdk';
import { type LongTextFacts, renderLongText } from '../long-text/index.ts';

const MOST_WARNINGS = 10;

export interface DocumentFacts {
  /** Present unless the conversion is complete. */
  status?: string;
  warnings: string[];
  notes: (string | undefined)[];
  metadata: object;
  processing_info: object;
}

export function factsOf({ summary, cacheHit, resultId }: ConvertResponse, debug = false): DocumentFacts {
  const { metadata: file, processing: run } = summary ?? {};
  const { outcome = Outcome.COMPLETE, warnings = [], notes = [], engine = Engine.UNSPECIFIED } = run ?? {};
  const unshown = warnings.length - MOST_WARNINGS;
  return {
    status: outcome === Outcome.COMPLETE ? undefined : Outcome[outcome].toLowerCase(),
    warnings: [...warnings.slice(0, MOST_WARNINGS), ...(unshown > 0 ? [`There are ${unshown} more warnings.`] : [])],
    notes,
    metadata: {
      format: file?.format,
      file_size: file?.fileSize,
      document_title: file?.title,
      document_author: file?.author,
      page_count: file?.pageCount || undefined,
      word_count: file?.wordCount,
      table_count: file?.tableCount || undefined,
      image_count: file?.imageCount || undefined,
      encoding: file?.encoding,
      delimiter: file?.delimiter,
    },
    processing_info: {
      engine: Engine[engine].toLowerCase(),
      reason: run?.reason,
      pages: run?.pages,
      ocr_languages: run?.ocrLanguages,
      vision_model: run?.visionModel,
      token_usage: run?.visionTokens || undefined,
      processing_time: (run?.durationMs ?? 0) / 1000,
      cache_hit: cacheHit,
      ...(debug && { cache_key: resultId, sha256: file?.sha256 }),
    },
  };
}

export function renderRunning({ latest, elapsedMs }: Running): object {
  return {
    status: 'running',
    progress: latest?.message,
    elapsed_seconds: Math.round(elapsedMs / 1000),
    next: 'Make the same call again: it joins this work.',
  };
}

/** A page of long text with the document's facts and the page's images, or word that the work goes on. */
export function renderDocument(
  response: ConvertResponse,
  more: LongTextFacts = {},
  debug = false,
): ContentBlock[] | object {
  if (response.running) return renderRunning(response.running);
  const facts = factsOf(response, debug);
  const images = response.images.map(({ data, mediaType }): ContentBlock => ({
    type: 'image',
    data: Buffer.from(data).toString('base64'),
    mimeType: mediaType,
  }));
  const attached = response.images.map(({ name }) => name);
  const notes = [...(more.notes ?? []), ...facts.notes];
  return [...renderLongText(response.page, { ...facts, ...more, notes, images: attached }), ...images];
}
