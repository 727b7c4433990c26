/** `{name}` or `{name=default}`; not the shell's `${name}`, git's `@{name}`, curl's `%{name}` or Go's `{{name}}`. */
const SLOT = /(?<![$@%{])\{([a-z][a-z\d_]*)(?:=([^{}]*))?\}/g;
/** Words in square brackets that hold a slot. */
const OPTIONAL_PART = /(?<=^|\s)\[([^[\]]*\{[a-z][^[\]]*)\](?:\s|$)/g;
/** Where a value's own quotes would not protect it. */
const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|<<.*/gs;

export type Values = Record<string, string>;

export function slotsOf(template: string): string[] {
  return [...new Set(Array.from(template.matchAll(SLOT), ([, name = '']) => name))];
}

export function templateProblem(template: string): string | undefined {
  const [quoted] = (template.match(QUOTED) ?? []).flatMap(slotsOf);
  return quoted && `{${quoted}} must stand outside quotes, since its value is quoted when it is filled in`;
}

/** A slot without a value or a default stays as it is, and is named in `missing`. */
export function fillTemplate(template: string, values: Values): { command: string; missing: string[] } {
  const given = new Map(Object.entries(values));
  const missing = new Set<string>();
  const command = template
    .replace(OPTIONAL_PART, (_part, words: string) =>
      slotsOf(words).every((name) => given.has(name)) ? `${words} ` : '',
    )
    .trim()
    .replace(SLOT, (slot, name: string, fallback?: string) => {
      const value = given.get(name) ?? fallback;
      if (value === undefined) missing.add(name);
      return value === undefined ? slot : shellQuote(value);
    });
  return { command, missing: [...missing] };
}

/** For a POSIX shell. A leading `~/` stays outside the quotes, to be expanded. */
function shellQuote(value: string): string {
  const home = value.startsWith('~/') ? '~/' : '';
  const rest = value.slice(home.length);
  return /^[\w@%+:,./-]+$/.test(rest) || value === '~/' ? value : `${home}'${rest.replaceAll("'", String.raw`'\''`)}'`;
}
