import type { Command } from 'commander';
import { commandSettings } from '../endpoint/index.ts';

export function addPluginCommand(program: Command): void {
  const plugin = program.command('plugin').description('Write and test plugins');
  plugin
    .command('new <name>')
    .description('Write a working plugin with a test')
    .option('--dir <folder>', 'where to write them', '.')
    .action(async (name: string, { dir }: { dir: string }) => {
      const { scaffoldPlugin } = await import('@devtools/gateway/plugin-authoring');
      console.log(scaffoldPlugin(name, dir));
    });
  plugin
    .command('test [paths...]')
    .description("Run plugins' tests, with nothing installed beside them (default: those in this folder)")
    .action(async (paths: string[], _flags: unknown, command: Command) => {
      const { runPluginTests } = await import('@devtools/gateway/plugin-authoring');
      await runPluginTests(paths.length > 0 ? paths : ['.'], await commandSettings(command));
    });
}
