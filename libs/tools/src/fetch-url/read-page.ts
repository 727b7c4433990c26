import { DocumentsService } from '@devtools/contracts/documents';
import { type FetchResponse, FetchService } from '@devtools/contracts/fetch';
import { DevtoolsError, type ToolContext, type ToolOutput, z } from '@devtools/plugin-sdk';
import type { ToolDependencies } from '../builtin-tool.ts';
import { DocumentReader, renderDocument } from '../documents/index.ts';
import { pagingArguments, selectionOf } from '../long-text/index.ts';
import { parseAddress } from './address.ts';
import { renderPage } from './render.ts';

const LONGEST_URL = 8192;
/** Kept back from the deadline, to say that a document is still being converted. */
const TIME_TO_ANSWER_MS = 2000;

export const fetchInput = z.object({
  url: z
    .string()
    .max(LONGEST_URL)
    .meta({ listAs: { type: 'string', description: 'A #fragment returns only that section' } }),
  ...pagingArguments,
  raw: z.boolean().optional().describe('Return the HTML source'),
});

type FetchInput = z.output<typeof fetchInput>;

/** Asks the fetch service, and then the documents service if the URL turns out to be a file for that one. */
export function pageReader(
  dependencies: ToolDependencies,
): (input: FetchInput, context: ToolContext) => Promise<ToolOutput> {
  const { services } = dependencies;
  const fetcher = services.client(FetchService);
  const documents = new DocumentReader(dependencies);

  return async (input, context) => {
    const answerBy = Math.min(documents.patience(context), context.deadline - TIME_TO_ANSWER_MS);
    const { url, fragment } = parseAddress(input.url);
    const selection = selectionOf(input, fragment);
    const fetched = await fetcher.fetch({ url, raw: input.raw, selection }, context);
    if (!fetched.isDocument) return renderPage(fetched);
    if (!services.has(DocumentsService)) throw documentsAreOff(fetched);
    const { response } = await documents.read(
      fetched.url,
      { selection, options: { images: false } },
      context,
      answerBy,
    );
    return renderDocument(response, { url: fetched.url });
  };
}

function documentsAreOff({ contentType }: FetchResponse): DevtoolsError {
  return new DevtoolsError(
    'failed_precondition',
    `That URL is a document (${contentType || 'an Office file'}), and the documents service is off here. The operator can turn it on with DEVTOOLS_DOCUMENTS_ADDR.`,
  );
}
