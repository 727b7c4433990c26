export { type Caller } from '@devtools/platform/call';
export { DevtoolsError } from '@devtools/platform/errors';
export { z } from 'zod';
export { parseInput } from './forgiving-input.ts';
export type { PluginHttp, PluginRequest, Requester } from './http.ts';
export { definePrompt, defineResource, type Prompt, type Resource } from './offerings.ts';
export { compactJson, fitRecords, MAX_RESULT_CHARACTERS } from './records.ts';
export { type ContentBlock, defineTool, type Tool, type ToolContext, type ToolOutput } from './tool.ts';
export {
  definePlugin,
  type Plugin,
  type PluginContext,
  type PluginLog,
  type PluginParts,
  type Store,
} from './plugin.ts';
