const MAX_REMEMBERED = 20_000;

/** Sorting compares each version a dozen times, which would otherwise mean parsing it as often. */
export function remembering<T>(parse: (version: string) => T): (version: string) => T {
  const parsed = new Map<string, T>();
  return (version) => {
    const known = parsed.get(version);
    if (known !== undefined) return known;
    if (parsed.size >= MAX_REMEMBERED) parsed.clear();
    const result = parse(version);
    parsed.set(version, result);
    return result;
  };
}
