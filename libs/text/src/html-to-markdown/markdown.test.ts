import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { parseHtml, textOf } from '../html/index.ts';
import { selectPage } from '../paging/index.ts';
import { htmlToMarkdown } from './index.ts';

const URL = 'https://example.test/docs/page.html';
function convert(html) {
  return htmlToMarkdown(html, { url: URL, scope: 'whole' });
}

function markdown(html) {
  return convert(html).text;
}

function escapeHtml(text) {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

const reference = new MarkdownIt({ html: true });

describe('text', () => {
  it.each([
    ['<h2>One <b>two</b><br>three <a href="#x">¶</a></h2><p>a\n  b</p>', '## One two three\n\na b'],
    ['<p>a<b> bold </b>b <i>it</i><i>alic</i> <del>old</del></p>', 'a **bold** b *italic* ~~old~~'],
    ['<p><b>Note:</b>text</p>', 'Note:text'],
    ['<b><p>one</p><p>two</p></b>', '**one**\n\n**two**'],
    ['<p>line<br>next<br><br>after</p>', 'line  \nnext\n\nafter'],
    ['<p>snake_case, 2 * 3, a[0], x &lt; y &amp; z</p>', 'snake_case, 2 * 3, a[0], x < y & z'],
    ['<p># one</p><p>1. two</p><p>*three* &lt;b&gt;</p>', '\\# one\n\n1\\. two\n\n\\*three\\* \\<b>'],
    ['<div class="flex"><span>Next</span><span>page</span></div>', 'Next page'],
    ['<p>10<sup>3</sup></p>', '10<sup>3</sup>'],
    ['<p>Use <code>a`b</code> or <kbd>*</kbd></p>', 'Use ``a`b`` or `*`'],
    ['<p>be\u0008ll\u0000</p>', 'bell'],
    ['<math alttext="x^2"><mi>x</mi></math>', '$x^2$'],
    ['<blockquote><p>a</p><blockquote>b</blockquote></blockquote>', '> a\n>\n> > b'],
    ['<script>"<p>no</p>"</script><style>p{}</style><svg><title>no</title><path/></svg><!-- no -->yes', 'yes'],
    ['<p hidden>no</p><div role="tabpanel" hidden>yes</div><span class="sr-only">no</span>', 'yes'],
  ])('%s', (html, expected) => expect(markdown(html)).toBe(expected));

  it('is read back as the same text by a Markdown parser, whatever it holds', () => {
    const pieces = ['*', '**', '_', '`', '[', ']', '(', ')', '<', '>', 'b', 'amp;', '&', '#', '\\', '~', '!', '|', ' '];
    const text = fc.array(fc.constantFrom(...pieces, '1.', '-', '=', '+', ':', 'word', 'é'), { maxLength: 6 });
    const tag = fc.constantFrom('span', 'span', 'b', 'code', 'a', 'br');
    const inline = fc
      .tuple(tag, text)
      .map(([name, parts]) => `<${name} href="/x">${escapeHtml(parts.join(''))}</${name}>`);
    const frame = fc.constantFrom('<p>', '<h2>', '<ul><li>', '<blockquote>', '<table><tr><th><th><tr><td>');
    function visible(html) {
      return textOf(parseHtml(html)).replaceAll(' ', '');
    }

    fc.assert(
      fc.property(frame, fc.array(inline, { maxLength: 4 }), (opening, inlines) => {
        const html = opening + inlines.join('');
        expect(visible(reference.render(markdown(html)))).toBe(visible(html));
      }),
      { seed: 5, numRuns: 3000 },
    );
  });
});

describe('links and images', () => {
  it.each([
    ['<a href="../a b.html?x=1&amp;y=2">[t]</a>', '[\\[t\\]](https://example.test/a%20b.html?x=1&y=2)'],
    ['<base href="/v2/"><a href="x">t</a>', '[t](https://example.test/v2/x)'],
    ['<a href="/a)">t</a>', '[t](https://example.test/a\\))'],
    ['<a href="javascript:go()">a</a> <a href="page.html#top">b</a> <a href="/c"></a>', 'a b'],
    ['<a href="https://a.test/x_y_">https://a.test/x_y_</a>', '<https://a.test/x_y_>'],
    ['<a href="/c"><h3>Card</h3><p>Text</p></a>', '### [Card](https://example.test/c)\n\nText'],
    ['<code><a href="/f">f()</a></code>', '[`f()`](https://example.test/f)'],
    ['<img src="data:image/gif;base64,AA" data-src="b.png" alt="B">', '![B](https://example.test/docs/b.png)'],
    ['<img class="emoji" src="e.png" alt="🙂">', '🙂'],
  ])('%s', (html, expected) => expect(markdown(html)).toBe(expected));

  it('stay relative when the document has no address', () => {
    expect(htmlToMarkdown('<a href="b.html">b</a>', { scope: 'whole' }).text).toBe('[b](b.html)');
  });
});

describe('lists', () => {
  it.each([
    ['<ul><li>a<ul><li>b<li>c</ul><li>d</ul><p>e', '- a\n  - b\n  - c\n- d\n\ne'],
    ['<ol start="9"><li>a<li><p>b<p>c</ol>', '9. a\n10. b\n\n    c'],
    ['<ul><li><input type="checkbox" checked>a<li><input type="checkbox">b</ul>', '- [x] a\n- [ ] b'],
    ['<ol><li>Run:<pre>a\n\n  b</pre></ol>', '1. Run:\n\n   ```\n   a\n\n     b\n   ```'],
    ['<ul><li>a</li><ul><li>b</li></ul></ul>', '- a\n  - b'],
    ['<ul><li>a</li>stray</ul>', '- a\n\nstray'],
  ])('%s', (html, expected) => expect(markdown(html)).toBe(expected));
});

describe('code blocks', () => {
  it.each([
    ['<pre><span>FROM</span><span class="w"> </span><span>node</span></pre>', '```\nFROM node\n```'],
    ['<div class="highlight-python"><div class="highlight"><pre>\nx = 1\n</pre></div></div>', '```python\nx = 1\n```'],
    ['<pre><button>Copy</button><code class="language-ts">a<br>  b</code></pre>', '```ts\na\n  b\n```'],
    ['<pre><div class="line">a</div><div class="line"></div><div class="line"> b</div></pre>', '```\na\n\n b\n```'],
    [
      '<pre><span class="line">a</span>\n<span class="line"></span>\n<span class="line">b</span></pre>',
      '```\na\n\nb\n```',
    ],
    ['<pre><span class="linenos">1</span>a\n<span class="linenos">2</span>b</pre>', '```\na\nb\n```'],
    ['<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>', '```\na\nb\n```'],
    ['<pre><span class="token comment">// ad</span> <a href="/x">y</a></pre>', '```\n// ad y\n```'],
    ['<pre>```\na\n```</pre>', '````\n```\na\n```\n````'],
    ['<div class="fragment">\n  <div class="line">a</div>\n  <div class="line"> b</div>\n</div>', '```\na\n b\n```'],
    [
      '<table class="highlight"><tr> <td></td> <td class="code">a</td><tr><td><td class="code"> b</table>',
      '```\na\n b\n```',
    ],
    ['<div><code>a\n  b</code></div>', '```\na\n  b\n```'],
  ])('%s', (html, expected) => expect(markdown(html)).toBe(expected));

  it('stay exact however a highlighter splits them, and wherever they stand', () => {
    const tokens = fc.array(fc.constantFrom('a', ' ', '  ', '\n', '`', '```', '<b>', '&', '*', '> '), {
      maxLength: 20,
    });
    fc.assert(
      fc.property(tokens, fc.constantFrom('', '<ul><li>', '<blockquote><ol><li>'), (middle, frame) => {
        const parts = ['x', ...middle, 'y'];
        const html = `${frame}<pre>${parts.map((part) => `<span class="w">${escapeHtml(part)}</span>`).join('')}</pre>`;
        const fence = reference.parse(htmlToMarkdown(html).text, {}).find(({ type }) => type === 'fence');
        expect(fence.content).toBe(`${parts.join('')}\n`);
      }),
      { seed: 5 },
    );
  });
});

describe('tables', () => {
  it('keep spanned cells in their columns', () => {
    const html =
      '<table><tr><th>A<th colspan=2>B<th>C<tr><td rowspan=2>1<td>2<td rowspan=2>3<td>4<tr><td>5<td>6</table>';
    expect(markdown(html)).toBe('| A | B |  | C |\n| --- | --- | --- | --- |\n| 1 | 2 | 3 | 4 |\n|  | 5 |  | 6 |');
  });

  it('keep a caption, pipes and paragraphs', () => {
    const html = '<table><caption>T</caption><tr><th>A<th>B<tr><td><code>a|b</code><td><p>x<p>y</table>';
    expect(markdown(html)).toBe('T\n\n| A | B |\n| --- | --- |\n| `a\\|b` | x<br>y |');
  });

  it('get an empty header when each row has its own', () => {
    expect(markdown('<table><tr><th>A<td>1<tr><th>B<td>2</table>')).toBe('|  | |\n| --- | --- |\n| A | 1 |\n| B | 2 |');
  });

  it('that are built of ARIA roles keep their columns', () => {
    const html = `<div role=grid><div role=rowgroup><div role=row><span role=columnheader>A</span><span role=columnheader>B</span></div></div>
      <div role=row><div role=gridcell>1</div><div role=cell><div>2</div></div></div></div><p>after`;
    expect(markdown(html)).toBe('| A | B |\n| --- | --- |\n| 1 | 2 |\n\nafter');
  });

  it.each([
    ['<div role=cell>1</div><div role=cell><svg aria-label=Yes></svg></div>', '| A | B |\n| --- | --- |\n| 1 | Yes |'],
    ['<div role=cell aria-colindex=2>2</div>', 'A\n\nB\n\n2'],
  ])('of ARIA roles keep icons, and are never misaligned: %s', (cells, expected) => {
    const header = '<div role=row><div role=columnheader>A</div><div role=columnheader>B</div></div>';
    expect(markdown(`<div role=table>${header}<div role=row>${cells}</div></div>`)).toBe(expected);
  });

  it('inside an ARIA grid stay tables', () => {
    expect(markdown('<div role=grid><table><tr><th>A<th>B<tr><td>1<td>2</table></div>')).toContain('| 1 | 2 |');
  });

  it('that only lay out a page become blocks', () => {
    expect(markdown('<table><tr><td><h1>T</h1><table><tr><td>a</table><td>b</table>')).toBe('# T\n\na\n\nb');
  });
});

describe('anchors', () => {
  const page = convert(`<h1>T</h1><section id="s"><h2>S</h2><p>one</p><h3>Sub</h3><p>two</p></section>
    <a name="old"></a><h2>API<a id="api-mark" href="#api-mark">#</a></h2>
    <dl><dt id="f">f()</dt><dt id="g">g()</dt><dd>Does it.</dd><dt id="h">h()</dt><dd>Not this.</dd></dl>`);

  it('run on from an element that only introduces a section', () => {
    const method = convert('<div id="m"><p>Since 1.0</p><h4>m()</h4></div><p>Does it.</p><h4>n()</h4>');
    expect(selectPage(method, { fragment: 'm' }).text).toBe('Since 1.0\n\n#### m()\n\nDoes it.');
  });

  it.each([
    ['s', '## S\n\none\n\n### Sub\n\ntwo'],
    ['f', 'f()\n\ng()\n\nDoes it.'],
    ['old', '## API\n\nf()\n\ng()\n\nDoes it.\n\nh()\n\nNot this.'],
    ['api-mark', '## API\n\nf()\n\ng()\n\nDoes it.\n\nh()\n\nNot this.'],
  ])('#%s', (fragment, expected) => expect(selectPage(page, { fragment }).text).toBe(expected));
});

describe('broken and extreme markup', () => {
  it.each(['<div>', '<b>', '<blockquote>', '<ul><li>', '<table><tr><td>', '<a href="/x"><div>'])(
    'keeps the text beneath 50,000 of %s',
    (opening) => {
      const { text } = htmlToMarkdown(`${opening.repeat(50_000)}<script>no()</script><p>first</p><p>second</p>`);
      expect(text).toMatch(/first[^]+second/);
      expect(text).not.toContain('no()');
      expect(text.length).toBeLessThan(500);
    },
  );

  it('gives what follows the bound on nodes as plain text', () => {
    const html = '<p><b>one</b></p><script>no()</script><table><tr><td>a<td><td>c<tr><td><td>e</table><p>*two*';
    expect(htmlToMarkdown(html, { maxNodes: 3 })).toMatchObject({
      text: '**one**\n\n```\na\t\tc\n\te\n*two*\n```',
      endsAsPlainText: true,
    });
  });

  it('loses no word, in any soup of tags', () => {
    const names = 'p div b a li ul table tr td th caption pre code h1 blockquote dl dt dd br'.split(' ');
    const tag = fc.constantFrom(...names.flatMap((name) => [`<${name}>`, `</${name}>`]));
    fc.assert(
      fc.property(fc.array(fc.array(tag, { maxLength: 4 }), { maxLength: 12 }), (runs) => {
        const text = markdown(runs.map((tags, index) => `${tags.join('')} w${index}w `).join(''));
        for (const index of runs.keys()) expect(text.split(`w${index}w`)).toHaveLength(2);
      }),
      { seed: 5, numRuns: 3000 },
    );
  });
});
