import { decodeHTML } from 'entities';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { paragraphOf } from './escape.ts';
import { textTable } from './table.ts';

const pieces = fc.constantFrom(...'*_`~<>[]()#-+|\\&!:.= '.split(''), 'a', '1', 'b>', 'amp;');
const texts = fc
  .array(pieces, { minLength: 1, maxLength: 12 })
  .map((parts) => parts.join('').trim())
  .filter(Boolean);

function shown(markdown: string, element: string) {
  const inner = new RegExp(`<${element}>([^<]*)</${element}>`).exec(marked.parse(markdown, { async: false }))?.[1];
  return inner && decodeHTML(inner);
}

test('any text is shown as itself, in a paragraph and in a cell', () => {
  fc.assert(
    fc.property(texts, (text) => {
      expect(shown(paragraphOf(text), 'p')).toBe(text);
      expect(shown(textTable([['head'], [text]]), 'td')).toBe(text);
    }),
    { seed: 7, numRuns: 3000 },
  );
});

test('ordinary text gains no backslash', () => {
  for (const text of ['snake_case_name', '5 * 3 < 20', 'R&D [draft]', 'C:\\Users\\me'])
    expect(paragraphOf(text)).toBe(text);
});
