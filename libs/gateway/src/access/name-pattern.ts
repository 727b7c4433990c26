/** Matches a whole name in any letter case and with `-` or `_`, with `*` for any text. */
export function namePattern(written: string): RegExp {
  const literals = written.split('*').map((literal) => literal.replace(/[^\w-]/g, '\\$&').replace(/[-_]/g, '[-_]'));
  return new RegExp(`^${literals.join('.*')}$`, 'is');
}
