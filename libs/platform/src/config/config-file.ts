import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { DevtoolsError, messageOf } from '../errors/index.ts';
import { httpUrl } from './fields.ts';
import { describeIssue } from './issues.ts';

const name = z.union([z.string().min(1), z.number().transform(String)], { error: 'expected a name' });
const names = z.union([z.array(name), name.transform((only) => [only])], { error: 'expected a list of names' });
const scalar = z
  .union([z.string(), z.number(), z.boolean()], { error: 'expected text, a number or true or false' })
  .transform(String);
const toggle = z.union([z.boolean(), z.stringbool()], { error: 'expected true or false' });

const apiKey = z.strictObject({
  name,
  sha256: z.hash('sha256', { error: 'expected the 64 hex digits that `key create` prints' }).toLowerCase(),
  groups: names.default([]),
  owner: z.string().optional(),
  expires: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], { error: 'expected a date such as 2028-01-31' })
    .transform((date) => Date.parse(date))
    .optional(),
});

const policyRule = z
  .strictObject({ groups: names.optional(), allow: names.optional(), deny: names.optional() })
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
  enabled_tools: z.record(z.string(), toggle).default({}),
  tool_config: z.record(z.string(), z.unknown()).default({}),
  plugins: names.default([]),
  auth: z
    .strictObject({
      api_keys: z.array(apiKey).default([]),
      admin_groups: names.default([]),
      group_aliases: z.record(z.string(), name).default({}),
    })
    .prefault({}),
  policy: z.array(policyRule).default([]),
  rate_limit: z.strictObject({ per_minute: z.coerce.number().int().min(0).optional() }).default({}),
  registries: z.array(registry).default([]),
});

export type ConfigFile = z.output<typeof configFileSchema>;
export type ApiKeyEntry = z.output<typeof apiKey>;
export type PolicyRule = z.output<typeof policyRule>;

export function emptyConfigFile(): ConfigFile {
  return configFileSchema.parse({}, { jitless: true });
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const { parse } = await import('yaml');
  try {
    const document: unknown = parse(await readFile(path, 'utf8'), reviveValue, { logLevel: 'error' });
    const parsed = configFileSchema.safeParse(document ?? {});
    if (!parsed.success) throw new Error(parsed.error.issues.map(describeIssue).join('; '));
    return parsed.data;
  } catch (error) {
    // The YAML parser quotes the offending lines after the first, and they may hold a secret.
    const [problem = ''] = messageOf(error).split('\n');
    throw new DevtoolsError('failed_precondition', `${path}: ${problem.replace(/:$/, '')}`);
  }
}

/** Fills `${NAME}` after parsing, so that a variable cannot change the file's structure. A key left blank is unset. */
function reviveValue(_key: unknown, value: unknown): unknown {
  if (typeof value !== 'string') return value ?? undefined;
  return value.replace(/\$\{(\w+)\}/g, (_reference, variable: string) => {
    const found = process.env[variable];
    if (found === undefined) throw new Error(`the variable ${variable} is not set`);
    return found;
  });
}
