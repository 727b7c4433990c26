import { DevtoolsError } from '@devtools/platform/errors';
import type { Tool } from '@modelcontextprotocol/server';
import type { Command } from 'commander';
import { addUrlFlag, withEndpoint } from '../endpoint/index.ts';

interface Schema {
  type?: string | string[];
  enum?: unknown[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

export function addToolsCommand(program: Command): void {
  addUrlFlag(program.command('tools'))
    .description("List the tools, or one tool's arguments")
    .argument('[name]')
    .option('--json', 'print whole definitions')
    .action((name: string | undefined, { json }: { json?: boolean }, command: Command) =>
      withEndpoint(command, async (endpoint) => {
        const tools = await endpoint.listTools();
        const tool = name === undefined ? undefined : find(tools, name);
        if (json) console.log(JSON.stringify(tool ?? tools, null, 2));
        else console.log(tool ? describe(tool) : summarise(tools));
      }),
    );
}

function find(tools: Tool[], name: string): Tool {
  const tool = tools.find((each) => each.name === name);
  if (!tool) throw new DevtoolsError('not_found', `${name} is not listed. See mcp-devtools tools --toolsets all.`);
  return tool;
}

function summarise(tools: Tool[]): string {
  return columns(tools.map(({ name, description = '' }) => [name, description.split(/(?<=\.)\s|\n/)[0] ?? '']));
}

function describe({ description = '', inputSchema }: Tool): string {
  return `${description}\n\n${columns(argumentsOf(inputSchema as Schema))}`.trim();
}

function argumentsOf({ properties = {}, required = [] }: Schema, prefix = ''): [string, string][] {
  return Object.entries(properties).flatMap(([name, schema]): [string, string][] => {
    const kind = (schema.enum ?? [schema.type ?? 'any'].flat()).join('|');
    const about = `(${kind}${required.includes(name) ? ', required' : ''}) ${schema.description ?? ''}`;
    return [[prefix + name, about.trimEnd()], ...argumentsOf(schema.items ?? schema, `${prefix}  `)];
  });
}

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `${name.padEnd(width)}  ${text}`).join('\n');
}
