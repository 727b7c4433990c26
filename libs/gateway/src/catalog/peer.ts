import type { Caller } from '@devtools/platform/call';

/** The other end of a connection or request. */
export interface Peer {
  readonly caller: Caller;
  readonly transport: 'stdio' | 'call' | 'http' | 'sse' | 'ws';
  /** In place of `MCP_TOOLSETS`. */
  readonly toolsets?: readonly string[];
  readonly namespace?: string;
  /** Where the peer reaches this gateway; absent when it is the user of this machine. */
  readonly baseUrl?: string;
  /** The trace headers of the HTTP request, for a message that brings none of its own. */
  readonly trace?: Record<string, unknown>;
}
