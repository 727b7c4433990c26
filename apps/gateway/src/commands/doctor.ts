import type { Command } from 'commander';
import { addUrlFlag, withEndpoint } from '../endpoint/index.ts';

export function addDoctorCommand(program: Command): void {
  addUrlFlag(program.command('doctor'))
    .description('Check the settings and what they point to; exits 1 if something is wrong')
    .action((_flags: unknown, command: Command) =>
      withEndpoint(command, async (endpoint) => {
        const checks = await endpoint.status();
        for (const { name, ok, remedy } of checks) {
          console.log(
            `${ok ? 'ok  ' : 'FAIL'}  ${name}${remedy ? `\n      ${remedy.replaceAll('\n', '\n      ')}` : ''}`,
          );
        }
        if (checks.some(({ ok }) => !ok)) process.exitCode = 1;
      }),
    );
}
