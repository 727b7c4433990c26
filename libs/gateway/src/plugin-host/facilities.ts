import { join } from 'node:path';
import { describeIssue, expandPath, type Settings } from '@devtools/platform/config';
import type { HttpClient } from '@devtools/platform/http';
import { lazy } from '@devtools/platform/runtime';
import type { Redis } from '@devtools/platform/state';
import { FileStore, RedisStore, type StoreBackend, storeFor } from '@devtools/platform/store';
import { keepOutOfLogs, type Logger } from '@devtools/platform/telemetry';
import type { Plugin, PluginContext } from '@devtools/plugin-sdk';
import { configFolder } from './discovery.ts';
import { httpFor } from './plugin-http.ts';

/** What the gateway hands to its plugins. */
export class Facilities {
  private readonly stored: StoreBackend;
  private openClient?: HttpClient;
  /** The HTTP library takes a fifth of start-up, so it loads with the first request. */
  private readonly client = lazy(async () => {
    const { HttpClient } = await import('@devtools/platform/http');
    return (this.openClient = HttpClient.create(this.settings));
  });

  constructor(
    private readonly settings: Settings,
    private readonly log: Logger,
    redis: Redis | undefined,
  ) {
    this.stored = redis ? new RedisStore(redis) : new FileStore(join(settings.DEVTOOLS_DATA_DIR, 'store'));
  }

  /** Throws if the plugin's variables or settings are not in order. */
  contextFor(plugin: Plugin, env: NodeJS.ProcessEnv): PluginContext<unknown, string> {
    const missing = missingVariables(plugin, env);
    if (missing.length > 0) throw new Error(`Set ${missing.join(', ')}.`);
    keepOutOfLogs(plugin.env?.map((name) => env[name]?.trim() ?? '') ?? []);

    const config = plugin.config?.safeParse(this.settings.file.tool_config[plugin.name] ?? {});
    if (config?.error)
      throw new Error(`tool_config.${plugin.name}: ${config.error.issues.map(describeIssue).join('; ')}`);
    return {
      config: config?.data,
      env: env as Record<string, string>,
      log: this.log.child({ plugin: plugin.name }),
      store: storeFor(plugin.name, this.stored),
      http: httpFor(plugin.name, this.client),
      resolvePath: (path) => expandPath(path, configFolder(this.settings)),
    };
  }

  async close(): Promise<void> {
    await this.openClient?.close();
  }
}

export function missingVariables({ env: needed = [] }: Plugin, env: NodeJS.ProcessEnv): string[] {
  return needed.filter((name) => !env[name]?.trim());
}
