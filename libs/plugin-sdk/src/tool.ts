import type { CallContext } from '@devtools/platform/call';
import type { ContentBlock, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server';
import type { z } from 'zod';

export type { ContentBlock };

export interface ToolContext extends CallContext {
  /** True on stdio and in `call`, where the caller is the user of this machine and may name any path. */
  readonly local: boolean;
  /** The connection's default memory namespace. */
  readonly namespace?: string;
  /** Where a network caller reaches this gateway, without a final slash. */
  readonly baseUrl?: string;
  /** The MCP request itself, for logging to the client or asking its user. Absent in `call`. */
  readonly mcp?: ServerContext['mcpReq'];
}

/** A string is sent as text and content blocks as they are; any other object as compact JSON without empty fields. */
export type ToolOutput = string | ContentBlock[] | object;

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  /** Lower-case letters, digits and `_`. */
  name: string;
  title?: string;
  description: string;
  /** A field with `.meta({ listAs: schema })` is listed with that simpler JSON Schema, and accepts what it did. */
  input: Input;
  /** Rarely used arguments: accepted, but not worth their tokens in the list. */
  unlisted?: readonly string[];
  /** Hints that are left out default to the cautious ones: it writes, may destroy, and reaches outside. */
  annotations?: Omit<ToolAnnotations, 'title'>;
  /** In place of `TOOL_TIMEOUT`. */
  timeoutMs?: number;
  /** The enum argument whose values are the tool's actions. Those that a caller may not use are left out of its list. */
  actionArgument?: string;
  /** What policy and `DISABLED_FUNCTIONS` match as `tool:action`; by default, the value of `actionArgument`. */
  action?(input: z.output<Input>): string | undefined;
  /** Throw a `DevtoolsError` for a failure that the caller should read. */
  run(input: z.output<Input>, context: ToolContext): ToolOutput | Promise<ToolOutput>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}
