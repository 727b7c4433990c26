import type { BuiltinTool } from './builtin-tool.ts';
import { think } from './think/index.ts';

export type { BuiltinTool, ToolDependencies } from './builtin-tool.ts';

/** In the order in which they are listed. */
export const BUILTIN_TOOLS: readonly BuiltinTool[] = [think];
