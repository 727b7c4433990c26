import { DocumentsService } from '@devtools/contracts/documents';
import { defineTool, DevtoolsError, MAX_RESULT_CHARACTERS, type ToolContext } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { LONGEST_CALL_MS } from '../documents/index.ts';
import { type Input, input, UNLISTED } from './input.ts';
import { type Processed, Processor } from './processor.ts';
import { type BatchItem, renderBatch, renderOne } from './render.ts';

const CONCURRENCY = 4;
const PAGE_LENGTH = 15_000;
/** Of a batch's result, what each source needs for its facts, and what JSON's escapes leave of the rest. */
const ROOM_FOR_FACTS = 800;
const SHARE_FOR_TEXT = 0.8;

export const processDocument: BuiltinTool = {
  toolset: 'core',
  needs: DocumentsService,
  useWhen: 'to read a PDF, Office file, CSV or scan as Markdown',
  create(dependencies) {
    const processor = new Processor(dependencies);
    return defineTool({
      name: 'process_document',
      title: 'Process document',
      description:
        'Convert PDF, Word, PowerPoint, Excel, CSV, HTML or images (OCR) to Markdown. ' +
        'A local file is saved beside it as NAME.md unless inline is true. If status is running, repeat the call.',
      input,
      unlisted: UNLISTED,
      annotations: { destructiveHint: false, idempotentHint: true },
      timeoutMs: LONGEST_CALL_MS,
      async run(input, context) {
        const { source, sources = [] } = input;
        const until = processor.reader.patience(context);
        const destination = await processor.destinationOf(input, sources.length > 1, context);
        if (sources.length > 0) {
          const share = Math.floor(SHARE_FOR_TEXT * (MAX_RESULT_CHARACTERS / sources.length - ROOM_FOR_FACTS));
          const maxLength = Math.min(input.max_length ?? PAGE_LENGTH, share);
          const items = await inBatch(input, context, (each, quiet) =>
            processor.process(each, { input, destination, until, maxLength }, quiet),
          );
          return renderBatch(items, input);
        }
        if (!source) throw new DevtoolsError('invalid_argument', 'Pass source: a path, a URL or an upload handle.');
        return renderOne(await processor.process(source, { input, destination, until }, context), input);
      },
    });
  },
};

/** One source's failure stays with that source. Progress counts sources. */
async function inBatch(
  { sources = [], max_concurrency: concurrency = CONCURRENCY }: Input,
  context: ToolContext,
  process: (source: string, context: ToolContext) => Promise<Processed>,
): Promise<BatchItem[]> {
  const items: BatchItem[] = [];
  const pending = sources.entries();
  const quiet = { ...context, progress(): void {} };
  let done = 0;
  async function work(): Promise<void> {
    for (const [index, source] of pending) {
      try {
        items[index] = { source, processed: await process(source, quiet) };
      } catch (error) {
        if (context.signal.aborted || !(error instanceof DevtoolsError)) throw error;
        items[index] = {
          source,
          error: error.code === 'internal' ? 'The conversion failed unexpectedly.' : error.message,
        };
      }
      context.progress({ progress: ++done, total: sources.length });
    }
  }
  await Promise.all(Array.from({ length: concurrency }, work));
  return items;
}
