import type { Metadata } from '@devtools/contracts/documents';
import type { ToolOutput } from '@devtools/plugin-sdk';
import { factsOf, renderDocument, renderRunning } from '../documents/index.ts';
import type { Input } from './input.ts';
import { type Processed, wantsText } from './processor.ts';

export type BatchItem = { source: string } & ({ processed: Processed } | { error: string });

export function renderOne(processed: Processed, input: Input): ToolOutput {
  const { response, savePath, note } = processed;
  if (input.output_format === 'json' || (savePath && !wantsText(input))) return recordOf(processed, input);
  const hasUnseenImages =
    !savePath && response.images.length === 0 && /\]\(image-\d+\./.test(response.page?.text ?? '');
  const hint = hasUnseenImages && !input.extract_images ? 'Pass extract_images: true to see the images.' : undefined;
  return renderDocument(response, { save_path: savePath, notes: [note, hint] }, input.debug);
}

export function renderBatch(items: BatchItem[], input: Input): object {
  const finished = items.flatMap((item) =>
    'processed' in item && !item.processed.response.running ? item.processed.response : [],
  );
  const failed = items.filter((item) => 'error' in item).length;
  const running = items.length - finished.length - failed;
  const flawed = finished.filter((response) => factsOf(response).status).length;
  function total(count: keyof Pick<Metadata, 'pageCount' | 'wordCount' | 'imageCount' | 'tableCount'>): number {
    return finished.reduce((sum, { summary }) => sum + (summary?.metadata?.[count] ?? 0), 0);
  }
  return {
    status: running > 0 ? 'running' : undefined,
    results: items.map((item) => ({
      source: item.source,
      ...('error' in item ? { success: false, error: item.error } : recordOf(item.processed, input)),
    })),
    summary: {
      total_documents: items.length,
      successful_count: finished.length - flawed,
      incomplete_count: flawed || undefined,
      failed_count: failed,
      running_count: running || undefined,
      cache_hit_count: finished.filter((response) => response.cacheHit).length,
      total_pages: total('pageCount'),
      total_words: total('wordCount'),
      total_images: total('imageCount'),
      total_tables: total('tableCount'),
    },
  };
}

function recordOf({ response, savePath, note }: Processed, input: Input): object {
  if (response.running) return renderRunning(response.running);
  const { notes, ...facts } = factsOf(response, input.debug);
  const { text: content, startIndex, endIndex, totalLength, truncated } = response.page ?? {};
  const page = { content, start_index: startIndex, end_index: endIndex, total_length: totalLength, truncated };
  return {
    success: !facts.status,
    save_path: savePath,
    note: [note, ...notes].filter(Boolean).join(' '),
    ...facts,
    ...((!savePath || wantsText(input)) && page),
  };
}
