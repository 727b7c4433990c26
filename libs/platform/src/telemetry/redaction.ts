/** Blanking a shorter value would mangle ordinary text. */
const SHORTEST_SECRET = 6;

/** One list for the process, since every logger writes to the same stream. */
const secrets = new Set<string>();

export function keepOutOfLogs(values: readonly string[]): void {
  for (const value of values.filter(({ length }) => length >= SHORTEST_SECRET)) {
    // As it would stand in plain text, in a JSON line and in a URL.
    secrets.add(value).add(JSON.stringify(value).slice(1, -1)).add(encodeURIComponent(value));
  }
}

export function withoutSecrets(text: string): string {
  let safe = text;
  for (const secret of secrets) safe = safe.replaceAll(secret, '[secret]');
  return safe;
}
