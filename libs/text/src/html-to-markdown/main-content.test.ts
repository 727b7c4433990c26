import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { selectPage } from '../paging/index.ts';
import { htmlToMarkdown } from './index.ts';

function prose(topic) {
  return `<p>${`This sentence says something of substance about ${topic}, at some length. `.repeat(5)}</p>`;
}

function links(label) {
  return `<ul>${`<li><a href="/x">${label}</a></li>`.repeat(6)}</ul>`;
}

function page(body) {
  return `<title>Site</title><header>${links('Menu')}</header>${body}<div class="site-footer">All rights reserved</div>`;
}

function main(body, url = 'https://example.test/page') {
  return htmlToMarkdown(page(body), { url }).text;
}

describe('articles and documentation', () => {
  it('keeps the article and its title, and leaves the furniture', () => {
    const text = main(`<h1>Otters</h1><div class="cookieBanner">${prose('cookies')}</div>
      <div class="layout has-sidebar"><div class="sidebar">${links('Archive')}</div>
      <div>${prose('otters')}<div class="share-bar">Share</div>${prose('rivers')}<div>${links('Elsewhere')}</div></div></div>
      <div id="comments">${prose('opinions')}</div>`);
    expect(text).toMatch(/^# Otters\n\n.*otters.*\n\n.*rivers.*$/);
  });

  it('keeps everything visible when asked for the whole document', () => {
    const { text, title } = htmlToMarkdown(page(`<aside>Aside</aside>${prose('otters')}`), { scope: 'whole' });
    expect(text).toMatch(/Menu[^]*Aside[^]*otters[^]*All rights reserved/);
    expect(title).toBe('Site');
  });

  it('does not take the subject of a section, or the name of a token, for furniture', () => {
    const text =
      main(`<main>${prose('requests').repeat(4)}<section id="cookies"><h2>Cookies</h2>${prose('jars')}</section>
      <div class="tsd-comment">${prose('members')}</div><div class="tags">${prose('parameters')}</div>
      <div id="pagination"><h2>Pagination</h2>${prose('cursors')}</div><button>Is there a free plan?</button>
      <aside class="note">${prose('pitfalls')}</aside>
      <p>Then choose the following from the top: <span class="menu">File</span>.</p></main>`);
    for (const kept of ['jars', 'members', 'parameters', 'pitfalls', 'File', 'cursors', 'free plan'])
      expect(text).toContain(kept);
  });

  it('keeps content whatever its wrapper is called', () => {
    expect(main(`<form><div class="sidebar-layout">${prose('otters')}</div></form>`)).toContain('otters');
  });

  it('drops a table of contents, but not the links of an index', () => {
    const contents = '<ul><li><a href="#a">Part</a><li><a href="#b">Part</a><li><a href="#c">Part</a></ul>';
    expect(main(`<main>${contents}${prose('otters')}</main>`)).not.toContain('Part');
    expect(main(`<main><h1>Index</h1><div>${links('Chapter')}</div></main>`)).toContain('[Chapter]');
  });

  it('falls back on the whole page when nothing is left', () => {
    expect(htmlToMarkdown(`<nav>${links('Only')}</nav>`).text).toContain('Only');
  });
});

describe('threads', () => {
  function post(author, body) {
    return `<div class="post"><div class="profile"><a class="username" href="/u">${author}</a>
    <dl><dt>Joined</dt><dd>2019</dd></dl></div><div class="text">${body}<div class="signature">My rig</div></div></div>`;
  }

  const posts = post('ada', prose('the question')) + post('bob', '<p>Yes.</p>') + post('cy', prose('the answer'));

  it('keeps every post under its author, without profiles and signatures', () => {
    const text = main(`<h1>Help</h1>${posts}`, 'https://example.test/threads/1');
    expect(text).toMatch(
      /^# Help\n\n\*\*ada:\*\*\n\n.*question.*\n\n\*\*bob:\*\*\n\nYes\.\n\n\*\*cy:\*\*\n\n.*answer.*$/,
    );
  });

  it('keeps an opening post with markup of its own, and replies called comments', () => {
    const replies = posts.replaceAll('class="post"', 'class="comment"').repeat(2);
    const text = main(`<article>${prose('the story')}</article><div id="comments">${replies}</div>`);
    expect(text).toMatch(/the story[^]*\*\*ada:\*\*[^]*the answer/);
  });

  it('shortens a quote of an earlier post, but no other quote', () => {
    const quoting = post(
      'di',
      `<blockquote>${prose('the question')}</blockquote><blockquote>${'A manual states otherwise. '.repeat(9)}End.</blockquote>`,
    );
    const text = main(posts + quoting, 'https://forum.example.test/1');
    expect(text).toMatch(/> This sentence says .{0,45}…\n\n> A manual.*End\./);
  });
});

describe('pages with next to no text', () => {
  it.each(['<div hidden id="S:0">', '<div style="display: none">', '<template>', '<noscript>'])(
    'are read again with what %s holds',
    (opening) => {
      const html = `<footer>${prose('legal matters').repeat(2)}</footer><p>Loading…</p>${opening}${prose('otters').repeat(4)}`;
      expect(htmlToMarkdown(html)).toMatchObject({ text: expect.stringContaining('otters'), usedHiddenContent: true });
    },
  );

  it.each([
    ['<div id="root"></div><script src="app.js"></script>', 'javascript'],
    ['<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>', 'javascript'],
    ['<title>Sign in</title><form><label>Password</label><input type="password"></form>', 'sign-in'],
    ['<title>Just a moment...</title><script></script>', 'bot-check'],
    ['<h1>Status</h1><p>All is well.</p>', undefined],
    [`${prose('otters')}<form><input type="password"></form><noscript>Enable JavaScript</noscript>`, undefined],
  ])('say why: %s', (html, barrier) => expect(htmlToMarkdown(html).barrier).toBe(barrier));
});

describe('content that looks like furniture', () => {
  function article(html) {
    return main(`<main><h1>Plans</h1>${prose('plans').repeat(3)}${html}${prose('billing')}</main>`);
  }

  it.each(['share', 'comments', 'actions', 'tags', 'login', 'credit'])('keeps a column of class %s', (name) => {
    const html = `<table><tr><th>A<th class="${name}">B<th>C<tr><td>1<td class="${name}">2<td>3</table>`;
    expect(article(html)).toContain('| A | B | C |\n| --- | --- | --- |\n| 1 | 2 | 3 |');
  });

  it.each([
    ['<svg role="img" aria-label="Included"><path d="M0 0"/></svg>', 'Included'],
    ['<svg aria-hidden="true"></svg><span class="sr-only">No</span>', 'No'],
    ['<span aria-hidden="true">✓</span>', '✓'],
    ['<div><i class="fa fa-check"></i></div>', '✓'],
    ['<svg class="lucide lucide-x"/>', '✗'],
    ['<span class="dot" title="Partly | soon"></span>', 'Partly \\| soon'],
    ['<input type="checkbox" checked disabled>', '✓'],
    ['<span hidden title="Unseen">Unseen</span>', ''],
    ['<svg aria-label="Icon"></svg> Yes', 'Yes'],
  ])('gives a cell that holds %s its meaning', (icon, meaning) => {
    expect(article(`<table><tr><th>Feature<th>Pro<tr><td>SSO<td>${icon}</table>`)).toContain(`| SSO | ${meaning} |`);
  });

  it('names the column of each cell, in a table that holds lines of code', () => {
    const html = '<table><tr><th>Name<th>Use<th>Default<tr><td>a<td><pre>x\ny</pre><td>1<tr><td>b<td><td>2</table>';
    expect(article(html)).toContain(
      '**Name:** a\n\n**Use:**\n\n```\nx\ny\n```\n\n**Default:** 1\n\n**Name:** b\n\n**Use:**\n\n**Default:** 2',
    );
  });

  it.each(['<p><b>Note:</b> back up first.</p>', '⚠️ Warning: back up first.', '<h4>Important</h4> back up first.'])(
    'keeps an aside that opens with %s',
    (html) => expect(article(`<aside>${html}</aside>`)).toContain('back up first'),
  );

  it('keeps the labels of tabs', () => {
    const tabs = ['Linux', 'Windows'].map((name) => `<input type="radio"><label>${name}</label><pre>run</pre>`);
    expect(article(`<div class="tabbed-set">${tabs.join('')}</div>`)).toMatch(/Linux\n\n```[^]*Windows\n\n```/);
  });

  it('keeps a control that a sentence names, and no other', () => {
    const text = article('<p>Fill in <label>Name</label> and press <button>Save</button>.</p><button>Print</button>');
    expect(text).toMatch(/Fill in Name and press Save ?\./);
    expect(text).not.toContain('Print');
  });
});

it('converts any markup, in either scope, to text that can be paged', () => {
  const tags = 'main aside nav div p a pre code table tr td th svg math ul ol li h1 button template script'.split(' ');
  const attributes = ['', 'hidden', 'class="sidebar line"', 'colspan=-1 rowspan=0', 'href="//["', 'id=a role=heading'];
  const piece = fc.oneof(
    fc.tuple(fc.constantFrom(...tags), fc.constantFrom(...attributes)).map(([tag, rest]) => `<${tag} ${rest}>`),
    fc.constantFrom(...tags.map((tag) => `</${tag}>`), '<', '<!--', '&#xD800;', '&', '"', '\n', prose('otters')),
    fc.string({ unit: 'grapheme' }),
  );
  const options = fc.record({ scope: fc.constantFrom('main', 'whole'), maxNodes: fc.constantFrom(5, Infinity) });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), options, (pieces, given) => {
      const converted = htmlToMarkdown(pieces.join(''), { url: 'https://example.test/forum/1', ...given });
      expect(converted.text.isWellFormed()).toBe(true);
      expect(converted.text).toContain(selectPage(converted, { fragment: 'a' }).text.trim());
    }),
    { seed: 5, numRuns: 1500 },
  );
});
