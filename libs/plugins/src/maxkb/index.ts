import { definePlugin, z } from '@devtools/plugin-sdk';

export const maxkb = definePlugin({
  name: 'maxkb',
  description: 'Asks an application of a MaxKB knowledge base.',
  useWhen: "to ask the organisation's knowledge base",
  env: ['MAXKB_HOST', 'MAXKB_APPLICATION_ID', 'MAXKB_AUTHORIZATION'],
  config: z.lazy(() => z.strictObject({ chat_path: z.string().startsWith('/').default('/chat') })),
  setup: async (context) => ({ tools: [(await import('./tool.ts')).maxkbTool(context)] }),
});
