# A team's own tool, with no image to build. Or: --set-file 'plugins.greeter\.ts=greeter.ts'
plugins:
  greeter.ts: |
    import { definePlugin, defineTool, z } from 'mcp-devtools-platform/plugin';

    export default definePlugin({
      name: 'greeter',
      description: 'Greets people.',
      config: z.object({ greeting: z.string().default('Hello') }),
      setup: ({ config }) => ({
        tools: [
          defineTool({
            name: 'greet',
            description: 'Greet someone by name.',
            input: z.object({ name: z.string() }),
            run: ({ name }: { name: string }) => `${config.greeting}, ${name}!`,
          }),
        ],
      }),
    });

config:
  tool_config:
    greeter: { greeting: Welcome }
