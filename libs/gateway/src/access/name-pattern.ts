/** Matches a whole name in any letter case, with `*` for any text. */
export function namePattern(written: string): RegExp {
  const literals = written.split('*').map((literal) => literal.replace(/[^\w]/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`, 'is');
}
