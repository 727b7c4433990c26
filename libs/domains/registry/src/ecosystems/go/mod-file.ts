export interface Directive {
  verb: string;
  words: string[];
  /** The comment lines directly above it, and the one beside it. */
  comment: string;
}

/** Reads a go.mod into one directive a line, with blocks such as `require (…)` spread out. */
export function readDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  let comments: string[] = [];

  for (const line of text.split('\n')) {
    const [code = '', ...rest] = line.split('//');
    const words: string[] = code.match(/=>|[()]|[^\s()[\],"`=]+/g) ?? [];
    if (rest.length > 0) comments.push(rest.join('//').trim());
    if (words.length === 0 && rest.length > 0) continue;

    if (words.includes(')')) block = undefined;
    else if (words[1] === '(') block = words[0];
    else if (words.length > 0)
      directives.push({ verb: block ?? words.shift() ?? '', words, comment: comments.join('\n') });
    comments = [];
  }
  return directives;
}
