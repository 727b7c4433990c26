import type { Check } from '@devtools/gateway/status';
import type { ProgressUpdate } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { Command } from 'commander';
import { settingsFor } from '../flags.ts';

/** What the commands need of a gateway, whether it runs inside them or at `--url`. */
export interface Endpoint {
  listTools(): Promise<Tool[]>;
  callTool(
    name: string,
    input: Record<string, unknown>,
    progress: (update: ProgressUpdate) => void,
  ): Promise<CallToolResult>;
  status(): Promise<Check[]>;
  close(): Promise<void>;
}

export function addUrlFlag(command: Command): Command {
  return command.option('--url <endpoint>', 'work against this endpoint, sending --auth-token');
}

/** A command's own output is the point, so the logs and the metrics port of a server stay out of it. */
export async function commandSettings(command: Command): Promise<Settings> {
  return { ...(await settingsFor(command, { LOG_LEVEL: 'warn', AUDIT_LOG: 'false' })), METRICS_PORT: undefined };
}
