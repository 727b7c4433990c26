import { DocumentsService } from '@devtools/contracts/documents';
import { type FetchResponse, FetchService } from '@devtools/contracts/fetch';
import type { ServiceDirectory } from '@devtools/platform/rpc';
import { DevtoolsError, type ToolContext, type ToolOutput, z } from '@devtools/plugin-sdk';
import { pagingArguments, selectionOf } from '../long-text/index.ts';
import { parseAddress } from './address.ts';
import { renderDocument, renderPage } from './render.ts';

const LONGEST_URL = 8192;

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
  services: ServiceDirectory,
): (input: FetchInput, context: ToolContext) => Promise<ToolOutput> {
  const fetcher = services.client(FetchService);
  const documents = services.client(DocumentsService);

  return async (input, context) => {
    const { url, fragment } = parseAddress(input.url);
    const selection = selectionOf(input, fragment);
    const fetched = await fetcher.fetch({ url, raw: input.raw, selection }, context);
    if (!fetched.isDocument) return renderPage(fetched);
    if (!services.has(DocumentsService)) throw documentsAreOff(fetched);
    const source = { case: 'url', value: fetched.url } as const;
    return renderDocument(fetched, await documents.convert({ source, selection, options: { images: false } }, context));
  };
}

function documentsAreOff({ contentType }: FetchResponse): DevtoolsError {
  return new DevtoolsError(
    'failed_precondition',
    `That URL is a document (${contentType || 'an Office file'}), and the documents service is off here. The operator can turn it on with DEVTOOLS_DOCUMENTS_ADDR.`,
  );
}
