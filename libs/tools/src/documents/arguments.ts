import { z } from '@devtools/plugin-sdk';

/** For `call`, which waits for the work to end. An MCP client gets its answer within `DOCUMENT_WAIT`. */
export const LONGEST_CALL_MS = 2 * 60 * 60_000;

/** A path, a URL or an upload handle. */
export const locationArgument = z.string().trim().min(1).max(8192);

export const encodingArgument = z.string().max(40).optional();

export const pagesArgument = z
  .union([z.string().max(2000), z.array(z.union([z.int(), z.string().max(20)])).max(1000), z.int()])
  .transform(String)
  .optional()
  .meta({ listAs: { type: 'string', description: 'PDF pages or sheets, e.g. 1-3,7' } });
