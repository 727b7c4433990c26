import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Command } from 'commander';
import { addUrlFlag, withEndpoint } from '../endpoint/index.ts';
import { progressBar } from '../progress-bar.ts';

/** To a remote caller, these answer that long work is still running. */
const CONVERTS_DOCUMENTS = /^(process_document|parse_\w+|fetch_url|url)$/;

export function addCallCommand(program: Command): void {
  addUrlFlag(program.command('call'))
    .description('Run one tool to its end and print its text')
    .argument('<tool>', '`mcp-devtools tools` lists them, and `tools NAME` its arguments')
    .argument('[arguments...]', 'one JSON object, or key=value pairs')
    .action(async (tool: string, words: string[], _flags: unknown, command: Command) => {
      const input = parseArguments(words);
      await withEndpoint(command, async (endpoint) => {
        const bar = progressBar(process.stderr);
        let result: CallToolResult;
        do result = await endpoint.callTool(tool, input, bar.show).finally(bar.clear);
        while (CONVERTS_DOCUMENTS.test(tool) && isUnfinished(result));
        print(result);
      });
    });
}

/** Values stay text: the tool's schema turns them into numbers and lists where it wants those. */
function parseArguments(words: string[]): Record<string, unknown> {
  const [first] = words;
  if (first?.trimStart().startsWith('{') && words.length === 1) {
    try {
      return JSON.parse(first);
    } catch (error) {
      throw new DevtoolsError('invalid_argument', `The arguments are not valid JSON: ${messageOf(error)}`);
    }
  }
  const values = new Map<string, string[]>();
  for (const word of words) {
    const [, key, value = ''] = /^([\w-]+)=(.*)$/s.exec(word) ?? [];
    if (!key) throw new DevtoolsError('invalid_argument', `Expected key=value or one JSON object, not "${word}".`);
    values.set(key, [...(values.get(key) ?? []), value]);
  }
  return Object.fromEntries([...values].map(([key, all]) => [key, all.length === 1 ? all[0] : all]));
}

/** The same call again joins the work. */
function isUnfinished({ content }: CallToolResult): boolean {
  const [block] = content;
  return content.length === 1 && block?.type === 'text' && block.text.startsWith('{"status":"running"');
}

function print({ content, isError }: CallToolResult): void {
  const text = content.map((block) => (block.type === 'text' ? block.text : `[${block.type}]`)).join('\n');
  if (isError) {
    console.error(text);
    process.exitCode = 1;
  } else {
    console.log(text);
  }
}
