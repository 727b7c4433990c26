import type { InputRequiredResult, PromptMessage } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import type { ToolContext } from './tool.ts';

/** Suggests values for an argument, from what the user has typed so far. */
type Completer = (argument: string, typed: string) => string[] | Promise<string[]>;

export interface Resource {
  name: string;
  /** Fixed, or an RFC 6570 template such as `runbook://{service}`. */
  uri: string;
  description: string;
  mimeType?: string;
  complete?: Completer;
  /** Called once, to let clients subscribe. Call `changed` after each change; for a template, with the URI that changed. */
  watch?(changed: (uri?: string) => void): void;
  /** A string is sent as text, bytes as a blob. */
  read(
    variables: Record<string, string | string[]>,
    context: ToolContext,
  ): string | Uint8Array | Promise<string | Uint8Array>;
}

type PromptOutput = string | PromptMessage[] | InputRequiredResult;

export interface Prompt<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  complete?: Completer;
  /** A string is sent as one message from the user. */
  render(input: z.output<Input>, context: ToolContext): PromptOutput | Promise<PromptOutput>;
}

export function defineResource(resource: Resource): Resource {
  return resource;
}

export function definePrompt<Input extends z.ZodObject>(prompt: Prompt<Input>): Prompt {
  return prompt;
}
