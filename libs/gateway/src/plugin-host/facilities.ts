import { join } from 'node:path';
import { describeIssue, expandPath, type Settings } from '@devtools/platform/config';
import type { Http, HttpClient } from '@devtools/platform/http';
import { lazy } from '@devtools/platform/runtime';
import type { Redis } from '@devtools/platform/state';
import { FileStore, RedisStore, type StoreBackend, storeFor } from '@devtools/platform/store';
import { keepOutOfLogs, type Logger } from '@devtools/platform/telemetry';
import type { Plugin, PluginContext, PluginHttp } from '@devtools/plugin-sdk';
import { configFolder } from './discovery.ts';

/** What the gateway hands to its plugins. */
export class Facilities {
  private readonly stored: StoreBackend;
  private readonly http: PluginHttp;

  constructor(
    private readonly settings: Settings,
    private readonly log: Logger,
    redis: Redis | undefined,
  ) {
    this.stored = redis ? new RedisStore(redis) : new FileStore(join(settings.DEVTOOLS_DATA_DIR, 'store'));
    // The HTTP library takes a fifth of start-up, so it loads with the first request.
    const client = lazy<HttpClient>(async () => (await import('@devtools/platform/http')).HttpClient.create(settings));
    this.http = { ...deferred(client), forOrigin: (url) => deferred(async () => (await client()).forOrigin(url)) };
  }

  /** Throws if the plugin's variables or settings are not in order. */
  contextFor(plugin: Plugin): PluginContext<unknown, string> {
    const missing = missingVariables(plugin);
    if (missing.length > 0) throw new Error(`Set ${missing.join(', ')}.`);
    const config = plugin.config?.safeParse(this.settings.file.tool_config[plugin.name] ?? {});
    if (config?.error)
      throw new Error(`tool_config.${plugin.name}: ${config.error.issues.map(describeIssue).join('; ')}`);

    keepOutOfLogs(plugin.env?.map((name) => process.env[name] ?? '') ?? []);
    return {
      config: config?.data,
      env: process.env as Record<string, string>,
      log: this.log.child({ plugin: plugin.name }),
      store: storeFor(plugin.name, this.stored),
      http: this.http,
      resolvePath: (path) => expandPath(path, configFolder(this.settings)),
    };
  }
}

export function missingVariables({ env = [] }: Plugin): string[] {
  return env.filter((name) => !process.env[name]?.trim());
}

function deferred(client: () => Promise<Http>): Http {
  return {
    request: async (url, options) => (await client()).request(url, options),
    stream: async (url, options) => (await client()).stream(url, options),
  };
}
