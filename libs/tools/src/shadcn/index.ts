import { RegistryService } from '@devtools/contracts/registry';
import { defineTool, DevtoolsError, z } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { renderComponents, renderDetails, renderExamples } from './render.ts';

export const shadcn: BuiltinTool = {
  toolset: 'core',
  needs: RegistryService,
  useWhen: 'for the docs and examples of a shadcn/ui component',
  switches: {
    shadcn_list_components: 'list',
    shadcn_search_components: 'search',
    shadcn_get_component_details: 'details',
    shadcn_get_component_examples: 'examples',
  },
  create({ services }) {
    const registry = services.client(RegistryService);
    return defineTool({
      name: 'shadcn',
      title: 'shadcn/ui docs',
      description:
        "List or search shadcn/ui components, or get one's details (installation, usage, props) or examples.",
      input: z.object({
        action: z.enum(['list', 'search', 'details', 'examples']),
        query: z.string().trim().max(200).optional().describe('For search; for examples, words of a title'),
        componentName: z.string().trim().max(200).optional(),
        variant: z
          .enum(['base', 'radix', 'aria'])
          .default('base')
          .describe("The project's primitives: Base UI, Radix or React Aria"),
      }),
      actionArgument: 'action',
      annotations: { readOnlyHint: true, openWorldHint: true },
      async run({ action, query, componentName, variant }, context) {
        if (action === 'list') return renderComponents(await registry.listComponents({ variant }, context));
        const subject = action === 'search' ? query || componentName : componentName || query;
        if (!subject)
          throw new DevtoolsError(
            'invalid_argument',
            `${action} needs ${action === 'search' ? 'query' : 'componentName'}.`,
          );
        if (action === 'search')
          return renderComponents(await registry.listComponents({ query: subject, variant }, context));

        const found = await registry.getComponent({ name: subject, variant }, context);
        return action === 'details' ? renderDetails(found) : renderExamples(found, componentName ? query : undefined);
      },
    });
  },
};
