import { definePlugin, defineTool, z } from 'mcp-devtools-platform/plugin';

export default definePlugin({
  name: 'ping',
  description: 'Shows that plugins load.',
  setup: () => ({
    tools: [
      defineTool({
        name: 'ping',
        description: 'Answer with the message.',
        input: z.object({ message: z.string().default('pong') }),
        annotations: { readOnlyHint: true, openWorldHint: false },
        run: ({ message }) => `MCP: ${message}`,
      }),
    ],
  }),
});
