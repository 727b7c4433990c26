import type { MessageInitShape } from '@bufbuild/protobuf';
import type { SelectionSchema } from '@devtools/contracts/text';
import { z } from '@devtools/plugin-sdk';

const LONGEST_PAGE = 1_000_000;
const LONGEST_QUERY = 1000;
const LAST_INDEX = 2 ** 32 - 1;

/** Spread into the input of every tool that returns long text. */
export const pagingArguments = {
  query: z
    .string()
    .max(LONGEST_QUERY)
    .optional()
    .meta({ listAs: { type: 'string', description: 'Return only the sections that best match these words' } }),
  max_length: z
    .int()
    .min(1)
    .max(LONGEST_PAGE)
    .optional()
    .meta({ listAs: { type: 'integer', description: 'Characters per page, 15000 by default' } }),
  start_index: z
    .int()
    .min(0)
    .max(LAST_INDEX)
    .optional()
    .meta({ listAs: { type: 'integer', description: "The last page's end_index, or an index from its outline" } }),
};

type PagingInput = z.output<z.ZodObject<typeof pagingArguments>>;

export function selectionOf(input: PagingInput, fragment?: string): MessageInitShape<typeof SelectionSchema> {
  return { fragment, query: input.query, startIndex: input.start_index, maxLength: input.max_length };
}
