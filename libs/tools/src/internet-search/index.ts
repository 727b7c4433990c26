import { SearchService } from '@devtools/contracts/search';
import { defineTool, DevtoolsError } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { requestOf, searchInput, TYPES } from './input.ts';
import { type Outcome, renderSearch, renderSearches } from './render.ts';

/** The name under which the operator can keep one type of search away from Brave. */
function braveSwitch(type: string): string {
  return `brave_${type}_search`;
}

export const internetSearch: BuiltinTool = {
  toolset: 'core',
  needs: SearchService,
  switches: Object.fromEntries(Object.keys(TYPES).map((type) => [braveSwitch(type), null])),
  useWhen: 'to find current information on the web; then read a result with fetch_url',
  create({ services, settings }) {
    const searcher = services.client(SearchService);
    const disabled = new Set(
      [...settings.DISABLED_FUNCTIONS, ...settings.DISABLED_TOOLS].map((name) => name.toLowerCase()),
    );

    return defineTool({
      name: 'internet_search',
      title: 'Search the web',
      description: 'Search the web. Returns titles, URLs and snippets; read a result with fetch_url.',
      input: searchInput,
      unlisted: ['pageno', 'language', 'safesearch'],
      actionArgument: 'type',
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: true },
      async run(input, context) {
        const request = {
          ...requestOf(input),
          excludedProviders: disabled.has(braveSwitch(input.type)) ? ['brave'] : [],
        };
        if (typeof input.query === 'string') {
          return renderSearch(input.query, await searcher.search({ ...request, query: input.query }, context));
        }

        const errors: DevtoolsError[] = [];
        const searches = input.query.map(async (query): Promise<Outcome> => {
          try {
            return { query, response: await searcher.search({ ...request, query }, context) };
          } catch (error) {
            if (!(error instanceof DevtoolsError)) throw error;
            errors.push(error);
            return { query, error: error.message };
          }
        });
        const outcomes = await Promise.all(searches);
        if (errors.length === outcomes.length) throw errors[0];
        return renderSearches(outcomes);
      },
    });
  },
};
