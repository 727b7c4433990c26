import { z } from '@devtools/plugin-sdk';

export const OPERATIONS = [
  'create_entities',
  'create_relations',
  'add_observations',
  'delete_entities',
  'delete_observations',
  'delete_relations',
  'read_graph',
  'search_nodes',
  'open_nodes',
  'list_namespaces',
  'history',
  'restore',
] as const;

const texts = z.array(z.string());

/** The protocol carries these as 32 bits. */
function wholeNumber(min: number): z.ZodType<number> {
  return z
    .int()
    .min(min)
    .max(2 ** 31 - 1)
    .meta({ listAs: { type: 'integer' } });
}

/** Loose, so that a write can report the fields that it did not take. */
const data = z
  .looseObject({
    entities: z
      .array(z.looseObject({ name: z.string(), entityType: z.string(), observations: texts.optional() }))
      .describe('create_entities; an existing name gains the new observations'),
    relations: z
      .array(z.looseObject({ from: z.string(), to: z.string(), relationType: z.string() }))
      .describe('create_relations, delete_relations; active voice'),
    observations: z.array(z.looseObject({ entityName: z.string(), contents: texts })).describe('add_observations'),
    deletions: z.array(z.object({ entityName: z.string(), observations: texts })).describe('delete_observations'),
    entityNames: texts.describe('delete_entities'),
    query: z.string().describe('search_nodes: keywords or a question'),
    names: texts.describe('open_nodes'),
    depth: wholeNumber(0).describe('open_nodes: relations to follow (0)'),
    name: z.string().describe('history: of one entity'),
    id: wholeNumber(1).describe('restore: from history'),
    namesOnly: z.boolean(),
    limit: wholeNumber(1),
    cursor: z.string(),
  })
  .partial();

export type Data = z.output<typeof data>;

/** server-memory takes the fields of `data` as arguments of their own, and models that know it send them so. */
export const DATA_FIELDS = Object.keys(data.shape);

export const input = z.object({
  operation: z.enum(OPERATIONS),
  namespace: z.string().optional().describe('A separate graph; @GROUP/NAME is shared with that group'),
  data: data.optional(),
  ...data.shape,
});
