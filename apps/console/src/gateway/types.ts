import type { Tool } from '@modelcontextprotocol/client';

/** What the gateway tells anyone, before sign-in. */
export interface Site {
  name: string;
  /** The address that clients are given. */
  endpoint: string;
  endpointPath: string;
  needsSignIn: boolean;
  oidc?: { issuer: string; clientId?: string; scopes: string[] };
}

/** What `/doc` tells one caller. */
export interface Doc {
  serverInfo: { name: string; version: string };
  tools: Tool[];
  toolsets: Record<string, string[]>;
  caller: { id: string; name: string; groups: string[] };
}
