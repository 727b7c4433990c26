import { FetchService } from '@devtools/contracts/fetch';
import { defineTool } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { fetchInput, pageReader } from '../fetch-url/read-page.ts';

export const url: BuiltinTool = {
  toolset: 'files',
  needs: FetchService,
  sameAs: 'fetch_url',
  create: (dependencies) =>
    defineTool({
      name: 'url',
      title: 'Read a URL',
      description: 'Read a web page or an online document as Markdown. fetch_url can also page and search it.',
      input: fetchInput,
      unlisted: ['query', 'max_length', 'start_index', 'raw'],
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: true },
      run: pageReader(dependencies),
    }),
};
