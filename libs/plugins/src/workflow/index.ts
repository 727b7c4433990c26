import { definePlugin, z } from '@devtools/plugin-sdk';
import type { Guide } from './guide.ts';
import { workflowTools } from './tools.ts';

export const workflow = definePlugin({
  name: 'workflow',
  description: 'Guides a question to a ready command, through a catalogue of workflows, toolchains and tools.',
  useWhen: "to find the organisation's command for a development task",
  listedOnRequest: true,
  config: z.strictObject({
    catalogs: z.union([z.array(z.string()), z.string()], { error: 'expected a list of files or folders' }).default([]),
    builtin: z.boolean().default(true),
  }),
  async setup({ config, store, resolvePath }) {
    const paths = [config.catalogs].flat().map(resolvePath);
    let opening: Promise<Guide> | undefined;
    function guide(): Promise<Guide> {
      return (opening ??= import('./guide.ts').then(({ openGuide }) => openGuide(paths, config.builtin, store)));
    }
    // An operator's catalogue is checked now, so that `doctor` reports its mistakes. Ours waits for the first call.
    if (paths.length > 0 || !config.builtin) await guide();
    return { tools: workflowTools(guide) };
  },
});
