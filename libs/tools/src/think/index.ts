import { defineTool, z } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';

export const think: BuiltinTool = {
  toolset: 'core',
  useWhen: 'to weigh options or check a plan between steps',
  create: () =>
    defineTool({
      name: 'think',
      title: 'Think',
      description: 'Write down reasoning before acting. Fetches nothing and changes nothing.',
      input: z.object({ thought: z.string().min(1) }),
      annotations: { readOnlyHint: true, openWorldHint: false },
      run: ({ thought }) => thought,
    }),
};
