import { QUOTED } from '../../manifests/source-text.ts';
import { pattern, valueOf } from './pattern.ts';

const ADDRESS = pattern`\b(?<keyword>maven(?=\s*\()|setUrl|url)\b(?:\.set)?[\s=(]*(?:url\s*=\s*)?(?:(?:uri|URI|file)\s*\(\s*)?(?:Q(?<quoted>TEXT+)Q|(?<variable>[\w.]+))`;
const BRACE = /(?:\b(?<block>\w+)\s*)?(?<opens>\{)|(?<closes>\})/;
const TOKEN = new RegExp([QUOTED, ADDRESS, BRACE].map(({ source }) => source).join('|'), 'g');

/** The addresses of the Maven repositories that a script reads from, with their variables as written. */
export function repositoriesIn(code: string): string[] {
  const addresses: string[] = [];
  const blocks: (string | undefined)[] = [];
  for (const { groups = {} } of code.matchAll(TOKEN)) {
    const { keyword, quoted, variable, block, opens, closes } = groups;
    const current = blocks.at(-1);
    // All within `publishing` is about where the build's own artifacts go.
    const isPublishing = current === 'publishing';
    if (opens) blocks.push(isPublishing ? current : block);
    else if (closes) blocks.pop();
    else if (keyword && !isPublishing && [keyword, current].includes('maven'))
      addresses.push(valueOf(quoted, variable) ?? '');
  }
  return addresses;
}
