import type { Command } from 'commander';
import { addUrlFlag, withEndpoint } from '../endpoint/index.ts';

export function addToolsCommand(program: Command): void {
  addUrlFlag(program.command('tools'))
    .description('List the tools')
    .option('--json', 'print their whole definitions')
    .action(({ json }: { json?: boolean }, command: Command) =>
      withEndpoint(command, async (endpoint) => {
        const tools = await endpoint.listTools();
        const width = Math.max(...tools.map(({ name }) => name.length));
        const lines = tools.map(
          ({ name, description = '' }) => `${name.padEnd(width)}  ${description.split(/(?<=\.)\s|\n/)[0]}`,
        );
        console.log(json ? JSON.stringify(tools, null, 2) : lines.join('\n'));
      }),
    );
}
