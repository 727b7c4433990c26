const MAX_REMEMBERED = 20_000;

/** For a pure function that meets the same text again and again, as a sort does each version. */
export function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, { value: T }>();
  return (text) => {
    const known = results.get(text);
    if (known) return known.value;
    if (results.size >= MAX_REMEMBERED) results.clear();
    // The text may be a slice of a large document, which it would keep alive.
    const copy = Buffer.from(text).toString();
    const value = compute(copy);
    results.set(copy, { value });
    return value;
  };
}
