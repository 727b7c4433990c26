import { startDeadline, untilAborted } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { messageOf } from '@devtools/platform/errors';
import { lazy, LOG, SETTINGS } from '@devtools/platform/runtime';
import { REDIS, type Redis } from '@devtools/platform/state';
import { type Logger, withoutSecrets } from '@devtools/platform/telemetry';
import type { Plugin, PluginParts, Tool } from '@devtools/plugin-sdk';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { type CatalogEntry, type Contributions, listedSchema } from '../catalog/index.ts';
import type { Check } from '../status/index.ts';
import { discoverPlugins } from './discovery.ts';
import { Facilities, missingVariables } from './facilities.ts';

/** For loading, setting up and closing, each. */
const PATIENCE_MS = 15_000;

/** Sets plugins up and closes them. One that fails is skipped, and its reason kept for `doctor`. */
@Injectable()
export class PluginHost implements OnApplicationShutdown {
  private readonly running: { plugin: Plugin; parts: PluginParts }[] = [];
  private readonly checks: Check[] = [];
  private readonly facilities: Facilities;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
    @Inject(REDIS) redis: Redis | undefined,
  ) {
    this.facilities = new Facilities(settings, log, redis);
  }

  async start(builtins: readonly Plugin[]): Promise<Contributions> {
    for (const plugin of builtins.filter((builtin) => this.isConfigured(builtin))) await this.setUp(plugin);

    const loader = lazy(async () => new (await import('./loader.ts')).PluginLoader(this.settings));
    for (const source of discoverPlugins(this.settings)) {
      const plugin = await this.attempt(source, async () => (await loader()).load(source));
      if (plugin) await this.setUp(plugin);
    }
    return {
      tools: this.running.flatMap(
        ({ plugin, parts }) => parts.tools?.map((tool, index) => entryFor(plugin, tool, index)) ?? [],
      ),
      resources: this.running.flatMap(({ parts }) => parts.resources ?? []),
      prompts: this.running.flatMap(({ parts }) => parts.prompts ?? []),
      checks: this.checks,
    };
  }

  async onApplicationShutdown(): Promise<void> {
    for (const { plugin, parts } of this.running.toReversed())
      await this.attempt(plugin.name, async () => parts.close?.());
  }

  /** A built-in plugin with none of its variables set is simply off; one with some of them is a mistake to report. */
  private isConfigured(plugin: Plugin): boolean {
    const needed = plugin.env?.length ?? 0;
    return (
      needed === 0 || missingVariables(plugin).length < needed || this.settings.file.enabled_tools[plugin.name] === true
    );
  }

  private async setUp(plugin: Plugin): Promise<void> {
    if (this.settings.file.enabled_tools[plugin.name] === false) return;
    await this.attempt(plugin.name, async () => {
      const parts = await plugin.setup(this.facilities.contextFor(plugin));
      // A schema that cannot be listed would otherwise break the list of every other tool too.
      if (!plugin.listedOnRequest) for (const tool of parts.tools ?? []) listedSchema(tool);
      this.running.push({ plugin, parts });
      this.checks.push({ name: `plugin: ${plugin.name}`, ok: true });
    });
  }

  private async attempt<T>(name: string, step: () => Promise<T>): Promise<T | undefined> {
    const { signal, release } = startDeadline(PATIENCE_MS, 'It');
    try {
      return await untilAborted(step(), signal);
    } catch (error) {
      const remedy = withoutSecrets(messageOf(error));
      this.checks.push({ name: `plugin: ${name}`, ok: false, remedy });
      this.log.warn({ plugin: name, reason: remedy }, 'A plugin failed');
      return undefined;
    } finally {
      release();
    }
  }
}

function entryFor({ name, listedOnRequest, useWhen }: Plugin, tool: Tool, index: number): CatalogEntry {
  return {
    tool,
    toolset: name.toLowerCase(),
    listedByDefault: !listedOnRequest,
    useWhen: index === 0 ? useWhen : undefined,
  };
}
