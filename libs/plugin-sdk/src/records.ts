export const MAX_RESULT_CHARACTERS = 40_000;

/** JSON without the fields that are null, empty text or an empty list, and without protobuf's own. */
export function compactJson(value: unknown): string {
  return JSON.stringify(value, function (this: unknown, key, field: unknown) {
    if (typeof field === 'bigint') return Number(field);
    if (key === '' || Array.isArray(this)) return field;
    const empty = field === null || field === '' || (Array.isArray(field) && field.length === 0);
    return empty || key === '$typeName' ? undefined : field;
  });
}

/**
 * The result that holds as many of the leading items as fit. `wrap` builds a result from those kept,
 * and should say how many were left out and how to get them.
 */
export function fitRecords<Item, Result>(
  items: readonly Item[],
  wrap: (kept: readonly Item[], leftOut: number) => Result,
  limit: number = MAX_RESULT_CHARACTERS,
): Result {
  const whole = wrap(items, 0);
  if (compactJson(whole).length <= limit) return whole;

  let fits = 0;
  let tooMany = items.length;
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >>> 1;
    if (compactJson(wrap(items.slice(0, count), items.length - count)).length <= limit) fits = count;
    else tooMany = count;
  }
  return wrap(items.slice(0, fits), items.length - fits);
}
