import type { Data, OPERATIONS } from './input.ts';

export interface Skip {
  item: string;
  reason: string;
}

/** The lists that each write takes from `data`. */
const TAKEN: Partial<Record<(typeof OPERATIONS)[number], string[]>> = {
  create_entities: ['entities'],
  create_relations: ['relations'],
  add_observations: ['observations'],
  delete_entities: ['entityNames', 'names'],
  delete_observations: ['deletions'],
  delete_relations: ['relations'],
};
const ITEM_FIELDS: Record<string, string[]> = {
  entities: ['name', 'entityType', 'observations'],
  relations: ['from', 'to', 'relationType'],
  observations: ['entityName', 'contents'],
};
/** These hold no facts. Items copied from a memory file carry a `type`. */
const HARMLESS = new Set(['namespace', 'depth', 'namesOnly', 'limit', 'cursor', 'type']);

/** What a write was given and has no place for, such as relations sent along with `create_entities`. */
export function leftOut(operation: (typeof OPERATIONS)[number], data: Data): Skip[] {
  const taken = TAKEN[operation];
  if (!taken) return [];
  const skips = extraFields(data, taken).map((field) => ({
    item: `data.${field}`,
    reason: `${operation} takes only data.${taken[0]}; send this in a call of its own`,
  }));
  for (const list of taken) {
    const [items, fields] = [data[list], ITEM_FIELDS[list]];
    if (!fields || !Array.isArray(items)) continue;
    for (const field of new Set(items.flatMap((item: object) => extraFields(item, fields))))
      skips.push({ item: `${list}[].${field}`, reason: `no such field; there are only ${fields.join(', ')}` });
  }
  return skips;
}

function extraFields(value: object, known: string[]): string[] {
  return Object.entries(value)
    .filter(([field, held]) => !known.includes(field) && !HARMLESS.has(field) && !isEmpty(held))
    .map(([field]) => field);
}

/** Some clients fill in every field of a schema. */
function isEmpty(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}
