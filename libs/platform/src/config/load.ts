import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { DevtoolsError } from '../errors/index.ts';
import { type ConfigFile, emptyConfigFile } from './config-file.ts';
import { expandPath } from './expand-path.ts';
import { describeIssue } from './issues.ts';
import { readConfigFile } from './read-config-file.ts';
import { SETTING_FIELDS, type SettingName, type Variables, variablesSchema } from './settings/index.ts';

/** Every variable under its own name, and `config.yaml` as `file`. */
export type Settings = Readonly<Variables & { file: ConfigFile }>;
export type SettingOverrides = Partial<Record<SettingName, string>>;
type Source = Record<string, string | undefined>;

const CONFIG_NAMES = ['config.yaml', 'config.yml'];

/** A flag beats the environment, which beats `config.yaml`. Nothing is read from the working folder. */
export async function loadSettings(flags: SettingOverrides = {}, envFile?: string): Promise<Settings> {
  if (envFile) loadEnvFile(expandPath(envFile));
  const dataDir = SETTING_FIELDS.DEVTOOLS_DATA_DIR.parse(merge(process.env, flags).DEVTOOLS_DATA_DIR);
  if (existsSync(join(dataDir, '.env'))) loadEnvFile(join(dataDir, '.env'));

  const { http_proxy, https_proxy, no_proxy } = process.env;
  const given = merge({ HTTP_PROXY: http_proxy, HTTPS_PROXY: https_proxy, NO_PROXY: no_proxy }, process.env, flags);
  const withoutFile = parseSettings(given);
  const path = withoutFile.DEVTOOLS_CONFIG ?? CONFIG_NAMES.map((name) => join(dataDir, name)).find(existsSync);
  if (!path) return withoutFile;

  const file = await readConfigFile(path);
  return parseSettings(merge(variablesIn(file, path), given, { DEVTOOLS_CONFIG: path }), file);
}

/** Settings from the given values alone. */
export function parseSettings(values: Source = {}, file: ConfigFile = emptyConfigFile()): Settings {
  // Parsed only at start-up, so compiling the schema would cost more than it saves.
  const parsed = variablesSchema.safeParse(values, { jitless: true });
  if (parsed.success) return { ...parsed.data, file };
  throw new DevtoolsError('failed_precondition', parsed.error.issues.map(describeIssue).join('; '));
}

/** The values that no log line may hold. */
export function secretsOf(settings: Settings): string[] {
  const values: Record<string, unknown> = settings;
  const secrets = Object.entries(SETTING_FIELDS).flatMap(([name, field]) =>
    [values[name]].flat().map((value) => (isSecret(field) ? value : passwordIn(value))),
  );
  const credentials = settings.file.registries.flatMap(({ token, password }) => [token, password]);
  return [...secrets, ...credentials].filter((value): value is string => typeof value === 'string' && value !== '');
}

/** Into the environment itself, where plugins and libraries look. What is already set there wins. */
function loadEnvFile(path: string): void {
  const variables = parseEnv(new TextDecoder().decode(readFileSync(path)));
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}

function isSecret(field: z.ZodType): boolean {
  const inner = field instanceof z.ZodOptional ? field.unwrap() : field;
  return z.globalRegistry.get(inner)?.secret === true;
}

function passwordIn(value: unknown): string | undefined {
  return typeof value === 'string' && URL.canParse(value) ? new URL(value).password : undefined;
}

function variablesIn({ settings, server }: ConfigFile, path: string): Source {
  const unknown = Object.keys(settings).find((name) => !(name in SETTING_FIELDS));
  if (unknown) throw new DevtoolsError('failed_precondition', `${path}: settings.${unknown}: there is no such setting`);
  return {
    MCP_TRANSPORT: server.default_transport,
    MCP_SERVER_HOST: server.sse?.host,
    MCP_SERVER_PORT: server.sse?.port,
    LOG_LEVEL: server.log_level,
    MAX_CALLS_IN_FLIGHT: server.max_concurrent_tools,
    TOOL_TIMEOUT: server.tool_timeout,
    ...settings,
  };
}

/** Later sources win. A blank value counts as unset. */
function merge(...sources: Source[]): Source {
  const entries = sources.flatMap((source) => Object.entries(source).map(([name, value]) => [name, value?.trim()]));
  return Object.fromEntries(entries.filter(([, value]) => value));
}
