import { z } from 'zod';
import { httpUrl } from './fields.ts';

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
