import type { Store } from '@devtools/platform/store/types';
import type { z } from 'zod';
import type { PluginHttp } from './http.ts';
import type { Prompt, Resource } from './offerings.ts';
import type { Tool } from './tool.ts';

export type { Store };

/** Writes JSON lines to the server's log. Keep the message constant, and put what varies in `fields`. */
export type PluginLog = Record<
  'debug' | 'info' | 'warn' | 'error',
  { (message: string): void; (fields: object, message?: string): void }
>;

export interface PluginContext<Config = unknown, Variable extends string = never> {
  /** `tool_config.NAME` of config.yaml. */
  config: Config;
  /** The environment, in which the variables that the plugin declared are sure to be set. */
  env: Record<Variable, string> & Record<string, string | undefined>;
  log: PluginLog;
  store: Store;
  http: PluginHttp;
  /** Resolves a path from `config` as config.yaml means it: `~` is home, and a relative one starts at that file. */
  resolvePath: (path: string) => string;
}

export interface PluginParts {
  tools?: Tool[];
  resources?: Resource[];
  prompts?: Prompt[];
  close?(): void | Promise<void>;
}

export interface Plugin<Config = unknown, Variable extends string = string> {
  /** Also the name of its toolset, and its key in `enabled_tools` and `tool_config`. */
  name: string;
  description: string;
  config?: z.ZodType<Config>;
  /** Variables that it needs; without one, it is skipped. Their values are kept out of logs and errors. */
  env?: readonly Variable[];
  /** Packages that it needs; without one, it is skipped. */
  dependencies?: readonly string[];
  /** Its tools are listed only when their toolset is asked for. */
  listedOnRequest?: boolean;
  /** When an agent should reach for it: one short line of the server's instructions. */
  useWhen?: string;
  setup(context: PluginContext<Config, Variable>): PluginParts | Promise<PluginParts>;
}

export function definePlugin<Config = undefined, const Variable extends string = never>(
  plugin: Plugin<Config, Variable>,
): Plugin {
  return plugin;
}
