import { FetchService } from '@devtools/contracts/fetch';
import { defineTool } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { fetchInput, pageReader } from './read-page.ts';

export const fetchUrl: BuiltinTool = {
  toolset: 'core',
  needs: FetchService,
  useWhen: 'to read a web page, or one section of it, as Markdown',
  create: (dependencies) =>
    defineTool({
      name: 'fetch_url',
      title: 'Fetch a web page',
      description:
        "Fetch a URL as Markdown: a page's main content, or a PDF, Office, JSON or text file. Long text is paged and comes with an outline; a #fragment or a query is cheaper than reading every page.",
      input: fetchInput,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: true },
      run: pageReader(dependencies),
    }),
};
