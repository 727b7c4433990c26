import type { Settings } from '@devtools/platform/config';
import { type Command, Option } from 'commander';
import { settingsFor } from '../flags.ts';
import { serveStdio } from '../serve-stdio.ts';

export function addServeCommands(program: Command): void {
  program
    .helpCommand(true)
    .usage('[options] [command]')
    .argument('[words...]')
    .action(async ([unknown]: string[]) => {
      if (unknown) program.error(`error: unknown command '${unknown}'; see mcp-devtools --help`);
      await serve(await settingsFor(program));
    });

  program
    .command('run')
    .description('Serve MCP: `service` is -t ws, and `stdio` is -t stdio')
    .addOption(new Option('-m, --mode <mode>').choices(['service', 'stdio']).default('service'))
    .action(async ({ mode }: { mode: string }, command: Command) => {
      await serve(await settingsFor(command, { MCP_TRANSPORT: mode === 'stdio' ? 'stdio' : 'ws' }));
    });
}

async function serve(settings: Settings): Promise<void> {
  if (settings.MCP_TRANSPORT === 'stdio') return serveStdio(settings);
  const { serveHttp } = await import('../serve-http.ts');
  return serveHttp(settings);
}
