import { startDeadline, untilAborted } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError, messageOf } from '@devtools/platform/errors';
import { LOG, SETTINGS } from '@devtools/platform/runtime';
import { REDIS, type Redis } from '@devtools/platform/state';
import { type Logger, withoutSecrets } from '@devtools/platform/telemetry';
import type { Plugin, PluginParts } from '@devtools/plugin-sdk';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { namePattern } from '../access/index.ts';
import type { CatalogEntry, Contributions } from '../catalog/index.ts';
import type { Check } from '../status/index.ts';
import { pluginSources, pluginsIn } from './discovery.ts';
import { Facilities, missingVariables } from './facilities.ts';

/** For loading, setting up and closing, each. */
const PATIENCE_MS = 15_000;

interface Candidate {
  plugin: Plugin;
  source: string;
  /** The checks that a built-in plugin can do without. */
  checkBefore?: () => void;
  checkAfter?: (parts: PluginParts) => void;
}

type Running = Candidate & { parts: PluginParts };

/** Sets plugins up and closes them. One that fails is skipped, and its reason kept for `doctor`. */
@Injectable()
export class PluginHost implements OnApplicationShutdown {
  private readonly running: Running[] = [];
  private readonly checks: Check[] = [];
  private readonly facilities: Facilities;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
    @Inject(REDIS) redis: Redis | undefined,
  ) {
    this.facilities = new Facilities(settings, log, redis);
  }

  async start(builtins: readonly Plugin[], builtinTools: readonly CatalogEntry[]): Promise<Contributions> {
    const configured = builtins.filter((plugin) => this.isConfigured(plugin));
    const loaded = await this.loadAll();
    const offered = await this.setUpAll([
      ...configured.map((plugin) => ({ plugin, source: 'the built-in one' })),
      ...loaded,
    ]);
    const plugins = [...builtins, ...loaded.map(({ plugin }) => plugin)].map(({ name }) => name);
    this.warnOfUnknownNames(plugins, [...builtinTools, ...offered.tools]);
    return offered;
  }

  async setUpAll(candidates: Candidate[], env: NodeJS.ProcessEnv = process.env): Promise<Contributions> {
    const skipped: string[] = [];
    for (const candidate of candidates) {
      const { name } = candidate.plugin;
      if (this.switchOf(candidate.plugin) === false) continue;
      const parts = await this.attempt(name, () => this.setUp(candidate, env));
      if (parts) await this.admit({ ...candidate, parts });
      else skipped.push(name.toLowerCase());
    }
    return {
      skipped,
      tools: this.running.flatMap((running) => entriesOf(running, this.switchOf(running.plugin) === true)),
      resources: this.running.flatMap(({ parts }) => parts.resources ?? []),
      prompts: this.running.flatMap(({ parts }) => parts.prompts ?? []),
      checks: this.checks,
    };
  }

  async onApplicationShutdown(): Promise<void> {
    for (const { plugin, parts } of this.running.toReversed()) await this.attempt(plugin.name, () => parts.close?.());
    await this.facilities.close();
  }

  private async loadAll(): Promise<Candidate[]> {
    const found: string[] = [];
    for (const source of pluginSources(this.settings))
      found.push(...((await this.attempt(source, () => pluginsIn(source))) ?? []));
    if (found.length === 0) return [];

    const { PluginLoader, requireParts } = await import('./loading.ts');
    const loader = new PluginLoader(this.settings);
    // By module, so that a plugin named in two places loads once.
    const byEntry = new Map<string, Candidate>();
    for (const source of new Set(found)) {
      const entry = await this.attempt(source, () => loader.locate(source));
      const plugin = entry && (await this.attempt(source, () => loader.load(entry)));
      if (!entry || !plugin) continue;
      const checks = { checkBefore: () => loader.requireDependencies(plugin, entry), checkAfter: requireParts };
      byEntry.set(entry, { plugin, source, ...checks });
    }
    return [...byEntry.values()];
  }

  /** A built-in plugin with none of its variables set is simply off; one with some of them is a mistake to report. */
  private isConfigured(plugin: Plugin): boolean {
    const needed = plugin.env?.length ?? 0;
    const someSet = missingVariables(plugin, process.env).length < needed;
    return needed === 0 || someSet || this.switchOf(plugin) === true;
  }

  /** Its entry in `enabled_tools`, in any letter case. */
  private switchOf({ name }: Plugin): boolean | undefined {
    return this.settings.file.enabled_tools[name.toLowerCase()];
  }

  /** A misspelt key does nothing, so what it was meant to turn off stays on. */
  private warnOfUnknownNames(plugins: string[], tools: CatalogEntry[]): void {
    const { tool_config, enabled_tools } = this.settings.file;
    const known = [...plugins, ...tools.flatMap(({ tool, toolset }) => [tool.name, toolset])];
    const unknown = {
      'tool_config names no known plugin': Object.keys(tool_config).filter((key) => !plugins.includes(key)),
      'enabled_tools names no known plugin, toolset or tool': Object.keys(enabled_tools).filter(
        (key) => !known.some((name) => namePattern(key).test(name)),
      ),
    };
    for (const [warning, names] of Object.entries(unknown)) {
      if (names.length === 0) continue;
      this.log.warn({ names }, warning);
      this.checks.push({ name: 'config.yaml', ok: true, remedy: `${warning}: ${names.join(', ')}.` });
    }
  }

  private async setUp({ plugin, checkBefore, checkAfter }: Candidate, env: NodeJS.ProcessEnv): Promise<PluginParts> {
    const context = this.facilities.contextFor(plugin, env);
    checkBefore?.();
    const parts = await plugin.setup(context);
    try {
      checkAfter?.(parts);
      return parts;
    } catch (error) {
      await parts?.close?.();
      throw error;
    }
  }

  /** Two plugins of one name would share their store and their settings. */
  private async admit(started: Running): Promise<void> {
    const { name } = started.plugin;
    const rival = this.running.find(({ plugin }) => plugin.name.toLowerCase() === name.toLowerCase());
    this.running.push(started);
    this.checks.push({ name: `plugin: ${name}`, ok: true });
    if (!rival) return;
    await this.onApplicationShutdown();
    const both = [rival, started].map(
      ({ source, parts }) => `${source} (${parts.tools?.map((tool) => tool.name).join(', ')})`,
    );
    throw new DevtoolsError('failed_precondition', `Two plugins are named ${name}: ${both.join(' and ')}.`);
  }

  private async attempt<T>(name: string, step: () => T | Promise<T>): Promise<T | undefined> {
    const { signal, release } = startDeadline(PATIENCE_MS, 'It');
    try {
      return await untilAborted(Promise.resolve(step()), signal);
    } catch (error) {
      const remedy = withoutSecrets(messageOf(error)).replace(/\nRequire stack:.*/s, '');
      this.checks.push({ name: `plugin: ${name}`, ok: false, remedy });
      this.log.warn({ plugin: name, reason: remedy }, 'A plugin failed');
      return undefined;
    } finally {
      release();
    }
  }
}

function entriesOf({ plugin, parts: { tools = [] } }: Running, turnedOn: boolean): CatalogEntry[] {
  return tools.map((tool, index) => ({
    tool,
    toolset: plugin.name.toLowerCase(),
    fromPlugin: true,
    listedByDefault: turnedOn || !plugin.listedOnRequest,
    useWhen: index === 0 ? plugin.useWhen : undefined,
  }));
}
