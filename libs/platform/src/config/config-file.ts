import { readFile } from 'node:fs/promises';
import type * as Yaml from 'yaml';
import { z } from 'zod';
import { DevtoolsError, messageOf } from '../errors/index.ts';
import { httpUrl } from './fields.ts';
import { describeIssue } from './issues.ts';

const name = z.union([z.string().min(1), z.number().transform(String)], { error: 'expected a name' });
const names = z.union([z.array(name), name.transform((only) => [only])], { error: 'expected a list of names' });
/** A comma may part two groups or belong to one, as in an LDAP name, so only a list says which. */
const groupNames = z
  .union([z.array(name), name], { error: 'expected a list of names' })
  .refine((given) => Array.isArray(given) || !given.includes(','), 'expected a list in brackets, such as [a, b]')
  .transform((given) => [given].flat());
/** YAML reads `memory: delete_*`, with its space, as a map. */
const pattern = z.union([
  name.transform((text) => text.split(',').flatMap((part) => part.trim() || [])),
  z
    .record(z.string(), names)
    .refine((tools) => Object.keys(tools).length > 0, 'expected an action after the colon')
    .transform((tools) => Object.entries(tools).flatMap(([tool, actions]) => actions.map((one) => `${tool}:${one}`))),
]);
const patterns = z.union([z.array(pattern).transform((lists) => lists.flat()), pattern], {
  error: 'expected a list of tools',
});
const count = z.union([z.int().min(0), z.string().regex(/^\d+$/, 'expected a whole number').transform(Number)], {
  error: 'expected a whole number',
});
const scalar = z
  .union([z.string(), z.number(), z.boolean()], { error: 'expected text, a number or true or false' })
  .transform(String);
const toggle = z.union([z.boolean(), z.stringbool()], { error: 'expected true or false' });

const apiKey = z.strictObject({
  name,
  sha256: z.hash('sha256', { error: 'expected the 64 hex digits that `key create` prints' }).toLowerCase(),
  groups: groupNames.default([]),
  owner: z.string().optional(),
  expires: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], { error: 'expected a date such as 2028-01-31' })
    .transform((date) => Date.parse(date))
    .optional(),
});

const policyRule = z
  .strictObject({
    groups: groupNames
      .refine(({ length }) => length > 0, 'expected a group; for a rule that applies to everyone, leave `groups` out')
      .optional(),
    allow: patterns.optional(),
    deny: patterns.optional(),
  })
  .refine((rule) => rule.allow ?? rule.deny, 'expected `allow` or `deny`');

const registry = z.strictObject({
  url: httpUrl(),
  token: z.string().optional(),
  username: z.string().optional(),
  password: z.string().optional(),
  mirror: toggle.default(false),
  private: names.default([]),
});

export const configFileSchema = z.strictObject({
  settings: z.record(z.string(), z.union([scalar, z.array(scalar).transform(String)])).default({}),
  server: z
    .strictObject({
      default_transport: scalar.optional(),
      sse: z.strictObject({ host: scalar.optional(), port: scalar.optional() }).optional(),
      log_level: scalar.optional(),
      max_concurrent_tools: scalar.optional(),
      tool_timeout: scalar.optional(),
    })
    .default({}),
  enabled_tools: z.record(z.string().toLowerCase(), toggle).default({}),
  tool_config: z.record(z.string(), z.unknown()).default({}),
  plugins: names.default([]),
  auth: z
    .strictObject({
      api_keys: z.array(apiKey).default([]),
      admin_groups: groupNames.default([]),
      group_aliases: z.record(z.string(), name).default({}),
    })
    .prefault({}),
  policy: z.array(policyRule).default([]),
  rate_limit: z.strictObject({ per_minute: count.optional() }).default({}),
  registries: z.array(registry).default([]),
});

export type ConfigFile = z.output<typeof configFileSchema>;
export type ApiKeyEntry = z.output<typeof apiKey>;
export type PolicyRule = z.output<typeof policyRule>;

export function emptyConfigFile(): ConfigFile {
  return configFileSchema.parse({}, { jitless: true });
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const yaml = await import('yaml');
  try {
    const parsed = configFileSchema.safeParse(parseYaml(await readFile(path, 'utf8'), yaml) ?? {});
    if (!parsed.success) throw new Error(parsed.error.issues.map(describeIssue).join('; '));
    return parsed.data;
  } catch (error) {
    // The YAML parser quotes the offending lines after the first, and they may hold a secret.
    const [problem = ''] = messageOf(error).split('\n');
    throw new DevtoolsError('failed_precondition', `${path}: ${problem.replace(/:$/, '')}`);
  }
}

function parseYaml(text: string, { parseDocument, visit, isScalar }: typeof Yaml): unknown {
  // The parser takes no lone CR for a line break, so one comment would swallow the file.
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true });
  const [error] = document.errors;
  if (error) throw error;
  visit(document, {
    Pair: (_index, { key }) => (isScalar(key) && key.value === 'tool_config' ? visit.SKIP : undefined),
    // Ids and passwords made of digits keep their leading zeros and their last places. Plugins get real numbers.
    Scalar(_index, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
  });
  return document.toJS({ reviver: reviveValue });
}

/** Fills `${NAME}` after parsing, so that a variable cannot change the file's structure. A key left blank is unset. */
function reviveValue(key: unknown, value: unknown): unknown {
  // Unset, a rule's groups would mean everyone.
  if (key === 'groups' && value === null) return [];
  if (Array.isArray(value)) return value.filter((item) => item !== undefined);
  if (typeof value !== 'string') return value ?? undefined;
  return value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_reference, variable: string, fallback?: string) => {
    const found = process.env[variable] || (fallback ?? process.env[variable]);
    if (found === undefined) throw new Error(`the variable ${variable} is not set`);
    return found;
  });
}
