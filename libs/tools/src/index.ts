import type { BuiltinTool } from './builtin-tool.ts';
import { checkDependencies } from './check-dependencies/index.ts';
import { createUpload } from './create-upload/index.ts';
import { fetchUrl } from './fetch-url/index.ts';
import { internetSearch } from './internet-search/index.ts';
import { memory } from './memory/index.ts';
import { parsers } from './parse/index.ts';
import { processDocument } from './process-document/index.ts';
import { searchPackages } from './search-packages/index.ts';
import { shadcn } from './shadcn/index.ts';
import { think } from './think/index.ts';
import { url } from './url/index.ts';

export type { BuiltinTool, ToolDependencies } from './builtin-tool.ts';

/** In the order in which they are listed. */
export const BUILTIN_TOOLS: readonly BuiltinTool[] = [
  searchPackages,
  checkDependencies,
  internetSearch,
  fetchUrl,
  memory,
  think,
  shadcn,
  processDocument,
  createUpload,
  ...parsers,
  url,
];
