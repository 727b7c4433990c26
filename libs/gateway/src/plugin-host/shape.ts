import { describeIssue } from '@devtools/platform/config';
import type { Plugin, PluginParts } from '@devtools/plugin-sdk';
import { z } from 'zod';
import { listedSchema } from '../catalog/index.ts';

// Nothing has type-checked a plugin by the time it loads.

const name = z.string().regex(/^[\w-]{1,64}$/, 'expected up to 64 letters, digits, - and _');
const callable = z.custom((value) => typeof value === 'function', 'expected a function');
const input = z.instanceof(z.ZodObject, { error: 'expected z.object({ … })' });
const names = z.array(z.string()).optional();

const pluginShape = z.object({
  name,
  config: z.instanceof(z.ZodType, { error: 'expected a zod schema' }).optional(),
  env: names,
  dependencies: names,
  setup: callable,
});

const partsShape = z.object({
  tools: z.array(z.object({ name, description: z.string(), input, run: callable })).optional(),
  resources: z.array(z.object({ name: z.string(), uri: z.string(), read: callable })).optional(),
  prompts: z.array(z.object({ name: z.string(), input, render: callable })).optional(),
  close: callable.optional(),
});

export function requirePlugin(value: unknown): asserts value is Plugin {
  requireShape(pluginShape, value, 'Its default export must come from definePlugin');
}

export function requireParts(parts: PluginParts): void {
  requireShape(partsShape, parts, 'Its setup must return { tools: [defineTool({ … })] }');
  // A schema that cannot be listed would otherwise break the list of every other tool too.
  for (const tool of parts.tools ?? []) listedSchema(tool);
}

function requireShape(shape: z.ZodType, value: unknown, rule: string): void {
  const { error } = shape.safeParse(value);
  if (error) throw new Error(`${rule}: ${error.issues.map(describeIssue).join('; ')}`);
}
