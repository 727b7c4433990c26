import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DevtoolsError } from '@devtools/platform/errors';

/** Writes a working plugin and its test, and returns what to tell its author. */
export function scaffoldPlugin(name: string, folder: string): string {
  if (!/^[a-z][\w-]{0,49}$/i.test(name)) {
    const rule = "A plugin's name is a letter, then up to 49 letters, digits, - and _. Choose its folder with --dir.";
    throw new DevtoolsError('invalid_argument', rule);
  }
  const tool = `${name.toLowerCase().replaceAll('-', '_')}_greet`;
  const [pluginFile, testFile] = [join(folder, `${name}.ts`), join(folder, `${name}.test.ts`)];
  const taken = [pluginFile, testFile].find((path) => existsSync(path));
  if (taken) throw new DevtoolsError('failed_precondition', `${taken} exists already; nothing was written.`);

  mkdirSync(folder, { recursive: true });
  writeFileSync(pluginFile, pluginSource(name, tool));
  writeFileSync(testFile, testSource(name, tool));
  return `Wrote ${pluginFile} and ${testFile}.
  Call it:  mcp-devtools --app ${pluginFile} call ${tool} name=Ada
  Test it:  mcp-devtools plugin test ${testFile}`;
}

function pluginSource(name: string, tool: string): string {
  return `import { definePlugin, defineTool, z } from 'mcp-devtools-platform/plugin';

export default definePlugin({
  name: '${name}',
  description: 'Greets people.',
  // From tool_config.${name} in config.yaml.
  config: z.object({ greeting: z.string().default('Hello') }),
  setup: ({ config }) => ({
    tools: [
      defineTool({
        name: '${tool}',
        description: 'Greet someone by name.',
        input: z.object({ name: z.string().describe('Who to greet.') }),
        annotations: { readOnlyHint: true, openWorldHint: false },
        run: ({ name }) => \`\${config.greeting}, \${name}!\`,
      }),
    ],
  }),
});
`;
}

function testSource(name: string, tool: string): string {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testPlugin } from 'mcp-devtools-platform/plugin/testing';
import plugin from './${name}.js';

test('greets with the configured word', async (t) => {
  const gateway = await testPlugin(plugin, { config: { greeting: 'Hi' } });
  t.after(() => gateway.close());

  assert.equal((await gateway.call('${tool}', { name: 'Ada' })).text, 'Hi, Ada!');
  assert.equal((await gateway.call('${tool}', {})).isError, true);
});
`;
}
