import { SelectionMiss } from '@devtools/contracts/text';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scanStructure, selectPage } from './index.ts';

const GUIDE = [
  '# Guide',
  'Welcome.',
  '## Install',
  'Run the installer.',
  '```sh\n# not a heading\n\nnpm install\n```',
  '### On Windows',
  'Use PowerShell.',
  '## Retry policy',
  'Failed requests are retried with `maxAttempts` and a backoff.',
  '## Usage',
  'First usage. Le café est prêt.',
  '## Usage',
  'Second usage. 数据库连接池的配置。',
].join('\n\n');

function readAll(text, maxLength, selection = {}) {
  const pages = [selectPage({ text }, { ...selection, maxLength })];
  while (pages.at(-1).truncated) {
    pages.push(selectPage({ text }, { ...selection, maxLength, startIndex: pages.at(-1).endIndex }));
  }
  return pages;
}

describe('paging', () => {
  const piece = fc.oneof(
    fc.constantFrom('\n', '\n\n', '\r\n\r\n', '\n## Title\n', '\n```\n', '\n---\n', ' ', '😀', '漢字'),
    fc.string({ unit: 'grapheme' }),
  );
  const texts = fc.array(piece, { maxLength: 60 }).map((pieces) => pieces.join(''));

  it('joins to the whole, within the limit, without splitting a character', () => {
    const selections = fc.constantFrom({}, { fragment: 'title' }, { query: 'title' });
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 120 }), selections, (text, maxLength, selection) => {
        const pages = readAll(text, maxLength, selection);
        const whole = selectPage({ text }, { ...selection, maxLength: 1_000_000 }).text;
        if (Object.keys(selection).length === 0) expect(whole).toBe(text);
        expect(pages.map((page) => page.text).join('')).toBe(whole);
        expect(new Set(pages.map((page) => page.hash)).size).toBe(1);
        for (const page of pages) {
          expect(page.text.length).toBeLessThanOrEqual(Math.max(maxLength, 2));
          expect(page.text.isWellFormed()).toBe(true);
          expect(page.truncated).toBe(page.endIndex < whole.length);
        }
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it('ends a page between blocks: not in code, nor straight after a heading', () => {
    const text = `${'word '.repeat(12)}\n\n## Next\n\n\`\`\`\na\n\nb\nc\nd\ne\n\`\`\`\n\nEnd.`;
    expect(selectPage({ text }, { maxLength: 83 }).text).toBe(`${'word '.repeat(12)}\n\n`);
  });

  it('offers no continuation when the text fills the page exactly', () => {
    expect(selectPage({ text: 'abcde' }, { maxLength: 5 })).toMatchObject({ truncated: false, endIndex: 5 });
  });

  it('says when the start is past the end', () => {
    expect(selectPage({ text: 'abc' }, { startIndex: 9 })).toMatchObject({ text: '', miss: SelectionMiss.START_INDEX });
  });
});

describe('outline', () => {
  it('comes with the first page of a cut text, and points at the headings', () => {
    const [first, second] = readAll(GUIDE, 60);
    expect(first.outline.map(({ title }) => title).join()).toBe('Guide,Install,On Windows,Retry policy,Usage,Usage');
    expect(GUIDE.slice(first.outline[3].startIndex)).toMatch(/^## Retry policy/);
    expect(second.outline).toEqual([]);
    expect(selectPage({ text: GUIDE }).outline).toEqual([]);
  });

  it('stays short however many headings there are', () => {
    const text = Array.from({ length: 5000 }, (_, index) => `## Part ${index}\n\nText.`).join('\n\n');
    const { outline } = selectPage({ text });
    expect(outline).toHaveLength(50);
    expect(outline.at(-1).title).toBe('Part 4900');
  });

  it('knows underlined headings, front matter and plain text', () => {
    const text = '---\ntitle: x\n---\nTop\n===\n\ntext\n\n---\n\n[Sub](http://a.test)\r\n---\r\n';
    expect(scanStructure(text).headings).toMatchObject([{ title: 'Top' }, { title: 'Sub', level: 2 }]);
    expect(selectPage({ text: GUIDE, plain: true }, { maxLength: 20 }).outline).toEqual([]);
  });
});

describe('fragment', () => {
  it('picks a section with its subsections', () => {
    expect(selectPage({ text: GUIDE }, { fragment: 'install' }).text).toMatch(/^## Install[^]*Use PowerShell\.$/);
  });

  it.each([
    ['Retry%20Policy', '## Retry policy'],
    ['retry_policy', '## Retry policy'],
    ['usage-1', '## Usage\n\nSecond'],
  ])('reads %s as a heading', (fragment, start) => {
    expect(selectPage({ text: GUIDE }, { fragment }).text.startsWith(start)).toBe(true);
  });

  it('prefers an anchor', () => {
    const start = GUIDE.indexOf('Use PowerShell');
    const source = { text: GUIDE, anchors: [{ id: 'install', start }] };
    expect(selectPage(source, { fragment: 'install' }).text).toBe('Use PowerShell.');
  });

  it('falls back on the whole text, and says so', () => {
    const page = selectPage({ text: GUIDE }, { fragment: '%nowhere' });
    expect(page).toMatchObject({ text: GUIDE, miss: SelectionMiss.FRAGMENT });
  });
});

describe('query', () => {
  it.each([
    ['how do retries work?', '## Retry policy'],
    ['max attempts', '## Retry policy'],
    ['powershell', '### On Windows'],
    ['CAFE', 'First usage'],
    ['连接池', 'Second usage'],
  ])('finds %s', (query, expected) => {
    const { text } = selectPage({ text: GUIDE }, { query });
    expect(text).toContain(expected);
    expect(text).not.toContain('installer');
  });

  it('finds a passage deep in a long section, under its heading', () => {
    const filler = 'Nothing of note is said here.\n\n'.repeat(500);
    const { text } = selectPage({ text: `# Log\n\n${filler}The zebra escaped.\n\n${filler}` }, { query: 'zebra' });
    expect(text).toMatch(/^# Log \(continued\)[^]*zebra/);
    expect(text.length).toBeLessThan(3100);
  });

  it('gives the outline when nothing matches', () => {
    const page = selectPage({ text: GUIDE }, { query: 'kubernetes (*' });
    expect(page).toMatchObject({ text: '', miss: SelectionMiss.QUERY });
    expect(page.outline).toHaveLength(6);
  });
});
