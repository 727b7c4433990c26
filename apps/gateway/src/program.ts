import { runMain, VERSION } from '@devtools/platform/runtime';
import { Command } from 'commander';
import { addCallCommand } from './commands/call.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addKeyCommand } from './commands/key.ts';
import { addMemoryCommand } from './commands/memory.ts';
import { addPluginCommand } from './commands/plugin.ts';
import { addServeCommands } from './commands/serve.ts';
import { addToolsCommand } from './commands/tools.ts';
import { addServerFlags } from './flags.ts';

const program = new Command('mcp-devtools')
  .description('One MCP endpoint for coding agents. Without a command, serves MCP on stdio.')
  .version(VERSION)
  .configureHelp({ showGlobalOptions: true });

addServerFlags(program);
addServeCommands(program);
addCallCommand(program);
addToolsCommand(program);
addDoctorCommand(program);
addMemoryCommand(program);
addKeyCommand(program);
addPluginCommand(program);
program
  .command('version')
  .description('Print the version')
  .action(() => console.log(VERSION));

runMain(() => program.parseAsync());
