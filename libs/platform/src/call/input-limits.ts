const MAX_NESTING = 64;
/** Validation describes each bad value, and holds up every other caller while it does. */
const MAX_VALUES = 200_000;

/** Which limit a caller's decoded JSON is past, in words that follow its name; undefined if none. */
export function excessIn(input: unknown): string | undefined {
  let values = 0;
  function walk(value: unknown, depth: number): string | undefined {
    if (++values > MAX_VALUES) return `holds more than the limit of ${MAX_VALUES} values`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth === MAX_NESTING) return `nests deeper than the limit of ${MAX_NESTING} levels`;
    for (const child of Array.isArray(value) ? value : Object.values(value)) {
      const excess = walk(child, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }
  return walk(input, 0);
}
