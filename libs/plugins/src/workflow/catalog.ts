import { z } from '@devtools/plugin-sdk';
import { templateProblem } from './template.ts';

const text = z.string().trim().min(1);
const phrase = z.union([text, z.number().transform(String)], { error: 'expected text' });
const phrases = z.union([z.array(phrase), phrase.transform((only) => [only])], { error: 'expected a list' });

const template = text.superRefine((value, context) => {
  const problem = templateProblem(value);
  if (problem) context.addIssue(problem);
});

const command = z.preprocess(
  (value) => (typeof value === 'string' ? { run: value } : value),
  z.strictObject({ run: template, when: text.optional(), keywords: phrases.default([]), only_if: phrases.default([]) }),
);

const workflow = z.strictObject({ description: text, common_tasks: phrases.default([]), toolchains: phrases });
const toolchain = z.strictObject({ description: text, tools: phrases });

const tool = z.strictObject({
  description: text,
  usage: text,
  doc_url: text.optional(),
  keywords: phrases.default([]),
  examples: phrases.default([]),
  commands: z.record(z.string(), command).refine((all) => Object.keys(all).length > 0, 'expected at least one'),
});

const value = z.strictObject({
  description: text.optional(),
  kind: z.enum(['name', 'number', 'version', 'path', 'url', 'host', 'image', 'text']).default('name'),
  cues: phrases.optional(),
});

export const catalogSchema = z.strictObject({
  workflows: z.record(z.string(), workflow).default({}),
  toolchains: z.record(z.string(), toolchain).default({}),
  tools: z.record(z.string(), tool).default({}),
  values: z.record(z.string(), value).default({}),
  synonyms: z.record(z.string(), phrases).default({}),
});

export type Catalog = z.output<typeof catalogSchema>;
export type ValueKind = z.output<typeof value>['kind'];

export const LEVELS = ['workflow', 'toolchain', 'tool', 'command'] as const;
export type Level = (typeof LEVELS)[number];

/** One way through the catalogue: the name chosen at each level, and what the names stand for. */
export interface Route extends Record<Level, string> {
  entries: {
    workflow: z.output<typeof workflow>;
    toolchain: z.output<typeof toolchain>;
    tool: z.output<typeof tool>;
    command: z.output<typeof command>;
  };
}

export function routesOf({ workflows, toolchains, tools }: Catalog): Route[] {
  return Object.entries(workflows).flatMap(([workflowName, workflow]) =>
    pick(toolchains, workflow.toolchains).flatMap(([toolchainName, toolchain]) =>
      pick(tools, toolchain.tools).flatMap(([toolName, tool]) =>
        Object.entries(tool.commands).map(([commandName, command]) => ({
          workflow: workflowName,
          toolchain: toolchainName,
          tool: toolName,
          command: commandName,
          entries: { workflow, toolchain, tool, command },
        })),
      ),
    ),
  );
}

function pick<Entry>(entries: Record<string, Entry>, names: string[]): [string, Entry][] {
  return names.flatMap((name) => (entries[name] ? [[name, entries[name]]] : []));
}
