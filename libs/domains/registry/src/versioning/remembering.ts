const MAX_REMEMBERED = 20_000;

/** Sorting compares each version a dozen times, which would otherwise mean parsing it as often. */
export function remembering<T>(parse: (version: string) => T): (version: string) => T {
  const parsed = new Map<string, T>();
  return (version) => {
    const known = parsed.get(version);
    if (known !== undefined) return known;
    if (parsed.size >= MAX_REMEMBERED) parsed.clear();
    // The version may be a slice of a large document, which it would keep alive.
    const copy = Buffer.from(version).toString();
    const result = parse(copy);
    parsed.set(copy, result);
    return result;
  };
}
