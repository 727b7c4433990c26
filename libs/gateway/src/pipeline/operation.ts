import type { ProgressUpdate } from '@devtools/platform/call';
import type { ToolContext } from '@devtools/plugin-sdk';
import type { Peer } from '../catalog/index.ts';

/** How a request arrived. */
export interface Arrival {
  peer: Peer;
  signal?: AbortSignal;
  /** Holds the client's `traceparent`: a request's `_meta`, or its HTTP headers. */
  trace?: Record<string, unknown>;
  progress?: (update: ProgressUpdate) => void;
  mcp?: ToolContext['mcp'];
}

export interface ToolCall extends Arrival {
  name: string;
  arguments?: unknown;
}

/** Anything that the pipeline governs: a tool call, reading a resource, the `/memory` route. */
export interface Operation extends Arrival {
  method: string;
  /** The names that policy knows it by; the first is the one recorded. */
  names: readonly string[];
  action?: string;
  arguments?: unknown;
  timeoutMs?: number;
  fromPlugin?: boolean;
}
