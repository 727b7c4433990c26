import type { Settings } from '@devtools/platform/config';
import { SETTINGS } from '@devtools/platform/runtime';
import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import { Catalog, type ToolEntry } from './catalog.ts';
import { actionsOf, listedSchema } from './input-schema.ts';
import type { Peer } from './peer.ts';
import { Permissions } from './permissions.ts';

/** Claude Code cuts longer instructions. */
const LONGEST_INSTRUCTIONS = 2000;

/** What one peer is told that it can use. */
@Injectable()
export class ToolLister {
  constructor(
    private readonly catalog: Catalog,
    private readonly permissions: Permissions,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  list(peer: Peer): ListedTool[] {
    return this.entriesFor(peer).map((entry) => this.describe(entry, peer));
  }

  /** The names in each toolset that the peer could ask for. */
  toolsets(peer: Peer): Record<string, string[]> {
    const toolsets: Record<string, string[]> = {};
    for (const { toolset, tool } of this.entriesFor({ ...peer, toolsets: ['all'] }))
      (toolsets[toolset] ??= []).push(tool.name);
    return toolsets;
  }

  instructions(peer: Peer): string {
    const lines = this.entriesFor(peer).flatMap(({ tool, useWhen }) => (useWhen ? `- ${tool.name}: ${useWhen}.` : []));
    return ['Developer tools. When to use which:', ...lines].join('\n').slice(0, LONGEST_INSTRUCTIONS);
  }

  private entriesFor(peer: Peer): ToolEntry[] {
    return [...this.catalog.tools.values()].filter((entry) => {
      if (entry.unavailable || (entry.networkOnly && !peer.baseUrl) || !this.isAskedFor(entry, peer)) return false;
      if (!this.permissions.allowsSome(peer.caller, entry.names)) return false;
      return !entry.tool.actionArgument || this.allowedActions(entry, peer).length > 0;
    });
  }

  /** A peer's own choice is exact; the server's is added to by the plugins and toolsets that are turned on. */
  private isAskedFor({ toolset, listedByDefault }: ToolEntry, peer: Peer): boolean {
    const asked = peer.toolsets ?? this.settings.MCP_TOOLSETS;
    if (asked.includes('all') || asked.includes(toolset)) return true;
    return !peer.toolsets && (listedByDefault === true || this.settings.file.enabled_tools[toolset] === true);
  }

  private describe(entry: ToolEntry, peer: Peer): ListedTool {
    const { name, title = name, description, annotations, actionArgument } = entry.tool;
    const schema = listedSchema(entry.tool);
    const properties = { ...schema.properties };
    if (actionArgument)
      properties[actionArgument] = { ...properties[actionArgument], enum: this.allowedActions(entry, peer) };
    const readOnlyHint = annotations?.readOnlyHint ?? false;
    return {
      name,
      title,
      description,
      inputSchema: { ...schema, properties } as ListedTool['inputSchema'],
      annotations: { readOnlyHint, destructiveHint: !readOnlyHint, openWorldHint: true, ...annotations },
    };
  }

  private allowedActions({ tool, names }: ToolEntry, { caller }: Peer): string[] {
    return actionsOf(tool).filter((action) => this.permissions.allows(caller, { names, action }));
  }
}
