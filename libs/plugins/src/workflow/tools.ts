import { defineTool, type Tool, z } from '@devtools/plugin-sdk';
import type { Guide } from './guide.ts';

const text = z.string().trim().min(1).max(4000);
const session = z.object({ session_id: z.string().max(100) });
const choice = z.string().max(200).optional().describe('The suggested one unless given.');
const annotations = { destructiveHint: false, openWorldHint: false };

export function workflowTools(guide: () => Promise<Guide>): Tool[] {
  return [
    defineTool({
      name: 'initiate_session',
      title: 'Start a guided workflow',
      description:
        'Start finding the command for a development task, in-house tools included. Each result names the next step. Nothing is executed.',
      input: z.object({ question: text.describe('The task, with any names and values that it involves.') }),
      annotations,
      run: async ({ question }, { caller }) => (await guide()).initiate(caller, question),
    }),
    defineTool({
      name: 'get_workflow',
      title: 'Suggest a workflow',
      description: "Suggest the workflow for a session's question.",
      input: session,
      annotations,
      run: async ({ session_id }, { caller }) => (await guide()).suggest(caller, session_id, 'workflow'),
    }),
    defineTool({
      name: 'get_toolchain',
      title: 'Suggest a toolchain',
      description: 'Suggest a toolchain of the workflow.',
      input: session.extend({ selected_workflow: choice }),
      annotations,
      run: async ({ session_id, selected_workflow }, { caller }) =>
        (await guide()).suggest(caller, session_id, 'toolchain', selected_workflow),
    }),
    defineTool({
      name: 'get_tool',
      title: 'Suggest a tool',
      description: 'Suggest a tool of the toolchain, with its usage and examples.',
      input: session.extend({ selected_toolchain: choice }),
      annotations,
      run: async ({ session_id, selected_toolchain }, { caller }) =>
        (await guide()).suggest(caller, session_id, 'tool', selected_toolchain),
    }),
    defineTool({
      name: 'generate_command',
      title: 'Write the command',
      description: "Write the tool's command, filled in from the question, with its reason. Works at any step.",
      input: session.extend({ selected_tool: choice }),
      annotations,
      run: async ({ session_id, selected_tool }, { caller }) =>
        (await guide()).suggest(caller, session_id, 'command', selected_tool),
    }),
    defineTool({
      name: 'confirm_command',
      title: 'Confirm the command',
      description: "Pass on the user's response to the command: approval, values as name=value, or what is wrong.",
      input: session.extend({ user_response: text }),
      annotations,
      run: async ({ session_id, user_response }, { caller }) =>
        (await guide()).confirm(caller, session_id, user_response),
    }),
    defineTool({
      name: 'get_session_status',
      title: 'Show a session',
      description: "Show a session's question, choices, command and history.",
      input: session,
      annotations: { ...annotations, readOnlyHint: true },
      run: async ({ session_id }, { caller }) => (await guide()).status(caller, session_id),
    }),
  ];
}
