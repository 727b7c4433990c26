import { type Level, LEVELS, type Route } from './catalog.ts';
import type { Draft } from './commands.ts';
import type { Match } from './ranking.ts';
import type { Session } from './sessions.ts';
import { slotsOf } from './template.ts';

export const STEP_TOOLS: Record<Level, string> = {
  workflow: 'get_workflow',
  toolchain: 'get_toolchain',
  tool: 'get_tool',
  command: 'generate_command',
};

export function selections({ id, chosen: { workflow, toolchain, tool } }: Session): object {
  return { session_id: id, workflow, toolchain, tool };
}

export function describeChoice(
  { entries: { workflow, toolchain, tool } }: Route,
  level: Exclude<Level, 'command'>,
): object {
  if (level === 'workflow') return { description: workflow.description, common_tasks: workflow.common_tasks };
  if (level === 'toolchain') return { description: toolchain.description, tools: toolchain.tools };
  return { description: tool.description, usage: tool.usage, doc_url: tool.doc_url, examples: tool.examples };
}

export function justify({ route, words }: Match, { values }: Draft): string {
  const { tool, command } = route.entries;
  const filled = Object.entries(values).map(([name, value]) => `${name} is ${value}`);
  return [
    `${route.tool}: ${(command.when ?? tool.description).replace(/\.$/, '')}.`,
    words.length > 0 && `The question mentions ${words.join(', ')}.`,
    filled.length > 0 && `From what was said, ${filled.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What the agent should do now. `wanted` describes the values that the command lacks. */
export function nextStep({ chosen, approved }: Session, wanted: string[] = []): string {
  const open = LEVELS.find((level) => !chosen[level]);
  if (open) return `Call ${STEP_TOOLS[open]}.`;
  if (approved) return 'The user approved the command. It has not been run.';
  if (wanted.length > 0)
    return `Ask the user for ${wanted.join(', ')}, then call confirm_command with name=value for each.`;
  return 'Show the command to the user, then call confirm_command with their response.';
}

export function askAgain({ entries }: Route): string {
  const values = slotsOf(entries.command.run).map((name) => `${name}=…`);
  const forms = ['yes', 'no', '"wrong tool"', ...values].join(', ');
  return `The response was not understood. Ask the user again, then call confirm_command with one of: ${forms}`;
}
