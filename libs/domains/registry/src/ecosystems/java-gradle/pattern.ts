/**
 * A build script is a program, so patterns read its usual forms.
 * `Q` stands for either kind of quote, and `TEXT` for a character between quotes.
 */
export function pattern(source: TemplateStringsArray): RegExp {
  return new RegExp(source.raw.join('').replaceAll('Q', `["']`).replaceAll('TEXT', `[^"'\\n]`), 'gm');
}

/** A value is a quoted string, the name of a variable, or the two joined. The variable is left to be filled in. */
export function valueOf(quoted: string | undefined, variable: string | undefined): string | undefined {
  return variable ? `${quoted ?? ''}\${${variable}}` : quoted;
}
