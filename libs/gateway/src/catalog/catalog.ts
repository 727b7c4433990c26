import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import type { Prompt, Resource, Tool } from '@devtools/plugin-sdk';
import { UriTemplate, type Variables } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import type { Check } from '../status/check.ts';

export interface CatalogEntry {
  tool: Tool;
  toolset: string;
  /** Listed without being asked for, as a configured plugin's tools are. */
  listedByDefault?: boolean;
  /** Its service is off, so it is not listed, and calling it says why. */
  unavailable?: boolean;
  fromPlugin?: boolean;
  networkOnly?: boolean;
  sameAs?: string;
  switches?: Record<string, string | null>;
  useWhen?: string;
}

/** Injects what the built-in tools and the plugins offer. */
export const CONTRIBUTIONS = Symbol('contributions');

export interface Contributions {
  tools: readonly CatalogEntry[];
  resources: readonly Resource[];
  prompts: readonly Prompt[];
  /** The toolsets of the plugins that failed. */
  skipped: readonly string[];
  /** How each plugin fared, for `doctor` and `/status`. */
  checks: readonly Check[];
}

export interface ToolEntry extends CatalogEntry {
  /** The names by which rules reach it. */
  names: readonly string[];
}

/** Everything that the gateway offers, in a fixed order that depends on no back end's health. */
@Injectable()
export class Catalog {
  readonly tools = new Map<string, ToolEntry>();
  readonly toolsets: readonly string[];
  readonly resources: readonly Resource[];
  readonly prompts: readonly Prompt[];

  constructor(
    @Inject(CONTRIBUTIONS) { tools, resources, prompts, skipped }: Contributions,
    @Inject(SETTINGS) settings: Settings,
  ) {
    for (const entry of tools) this.add(entry);
    this.toolsets = [...new Set(['core', ...tools.map(({ toolset }) => toolset)])];
    this.resources = resources;
    this.prompts = prompts;
    this.requireToolsets(
      settings.MCP_TOOLSETS.filter((name) => !skipped.includes(name)),
      'MCP_TOOLSETS',
    );
  }

  requireToolsets(names: readonly string[], source: string): void {
    const unknown = names.find((name) => name !== 'all' && !this.toolsets.includes(name));
    if (unknown === undefined) return;
    throw new DevtoolsError(
      'invalid_argument',
      `${source}: there is no toolset "${unknown}"; choose from ${this.toolsets.join(', ')} or all`,
    );
  }

  private add(entry: CatalogEntry): void {
    const { name } = entry.tool;
    const rival = this.tools.get(name);
    if (rival)
      throw new DevtoolsError(
        'failed_precondition',
        `The tool ${name} is defined by both ${rival.toolset} and ${entry.toolset}.`,
      );
    this.tools.set(name, { ...entry, names: entry.sameAs ? [name, entry.sameAs] : [name] });
  }

  /** The first resource whose URI or template fits. */
  resourceAt(uri: string): { resource: Resource; variables: Variables } | undefined {
    for (const resource of this.resources) {
      const variables = new UriTemplate(resource.uri).match(uri);
      if (variables) return { resource, variables };
    }
    return undefined;
  }
}
