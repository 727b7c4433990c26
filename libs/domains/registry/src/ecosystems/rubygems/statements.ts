import { QUOTED, withoutComments } from '../../manifests/source-text.ts';

const BRACE = /(\)|\.\w+) *\{(?: *\|[^|]*\|)?|[{}]/;
const TOKEN = new RegExp(`${QUOTED.source}|${BRACE.source}`, 'g');

/** A brace that follows a call opens a block; any other opens a hash. */
function withBlocksSpelledOut(code: string): string {
  const isBlock: boolean[] = [];
  return code.replaceAll(TOKEN, (token, call?: string) => {
    if (call || token === '{') isBlock.push(Boolean(call));
    if (call) return `${call} do\n`;
    return token === '}' && isBlock.pop() ? '\nend\n' : token;
  });
}

/** Ruby's statements, each on one line, with every block between a `do` and an `end`. */
export function statementsOf(text: string): string[] {
  return withBlocksSpelledOut(withoutComments(text, 'hash'))
    .replaceAll(/,\s*\n/g, ', ')
    .split(/[\n;]/)
    .map((statement) => statement.trim());
}
