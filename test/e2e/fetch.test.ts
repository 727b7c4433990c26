import { gzipSync } from 'node:zlib';
import {
  type Platform,
  type Reply,
  startPlatform,
  startUpstream,
  type TestClient,
  type Upstream,
} from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';

const HTML = { 'content-type': 'text/html' };
const FILLER = 'A sentence that fills the page with ordinary words. '.repeat(8);
const MANUAL = `<title>Manual</title><nav><a href="/">Home page</a></nav><main><h1>Manual</h1>
  ${Array.from({ length: 60 }, (_, part) => `<h2 id="p${part}">Part ${part}</h2><p>${FILLER}</p>`).join('')}
  <h2 id="limits">Limits</h2><p>The quota is <a href="quota">set here</a>.</p><h3>Bursts</h3><pre>a  b</pre>
  <h2>End</h2><p>Last words.</p></main>`;

describe.each(inject('shapes'))('fetch_url (%s)', (shape) => {
  let platform: Platform;
  let client: TestClient;
  let site: Upstream;
  const replies = new Map<string, Upstream['handle']>();

  beforeAll(async () => {
    site = await startUpstream((request, response) => replies.get(request.url.pathname)?.(request, response));
    const env = { EGRESS_ALLOW_PRIVATE: '127.0.0.1', FETCH_MAX_SIZE_MB: '6' };
    platform = await startPlatform({ shape, domains: ['fetch'], env });
    client = await platform.connect();
  });
  afterAll(() => Promise.all([platform.stop(), site.stop()]));

  function serve(reply: Reply | Upstream['handle']) {
    const path = `/docs/${replies.size}`;
    replies.set(path, typeof reply === 'function' ? reply : () => reply);
    return site.url + path;
  }

  function requestsFor(url: string) {
    return site.requests.filter((request) => request.url.href === url);
  }

  async function read(url: string, input = {}, tool = 'fetch_url') {
    const { isError, text, texts } = await client.call(tool, { url, ...input });
    expect(isError, text).toBe(false);
    return { text, ...JSON.parse(texts[1]!) };
  }

  test('pages one conversion to its end, although the page is never fresh', async () => {
    let version = 0;
    const url = serve(() => ({
      headers: { ...HTML, 'cache-control': 'no-cache' },
      body: MANUAL.replace('Last', `v${version++}`),
    }));
    const pages = [await read(url, { max_length: 6000 })];
    while (pages.at(-1).truncated)
      pages.push(await read(url, { max_length: '6000', start_index: pages.at(-1).end_index }));

    expect(requestsFor(url)).toHaveLength(1);
    expect(pages.length).toBeGreaterThan(3);
    expect(pages[0]).toMatchObject({ title: 'Manual', url, outline: expect.arrayContaining(['# Manual @0']) });
    const whole = await read(url, { max_length: 100_000 });
    expect(pages.map(({ text }) => text).join('')).toBe(whole.text.replace('v1', 'v0'));
    expect(whole.text).not.toContain('Home page');
  });

  test('selects by fragment and by query, and gives the source on request', async () => {
    const url = serve({ headers: HTML, body: MANUAL });
    const section = `## Limits\n\nThe quota is [set here](${site.url}/docs/quota).`;

    expect((await read(`${url}#limits`)).text).toBe(`${section}\n\n### Bursts\n\n\`\`\`\na  b\n\`\`\``);
    expect((await read(url, { query: 'what are the quotas?' })).text).toBe(section);
    expect(await read(`${url}#nowhere`)).toMatchObject({ start_index: 0, note: expect.stringContaining('fragment') });
    expect((await read(url, {}, 'url')).text).toMatch(/^# Manual/);
    expect(requestsFor(url)).toHaveLength(1);
    expect((await read(url, { raw: true, max_length: 100_000 })).text).toBe(MANUAL);
  });

  test.each([
    ['application/json', '{"a": "<b>*x*</b>"}'],
    ['text/plain', '<html> # a source file\r\n'],
    ['text/markdown', '# Title\n\n<kbd>x</kbd>'],
    ['application/octet-stream', 'FROM node\n'],
  ])('passes %s through', async (type, body) => {
    const url = serve({ headers: { 'content-type': type }, body });
    expect(await read(url)).toMatchObject({ text: body, content_type: type });
    expect(requestsFor(url)[0]!.headers.accept).toMatch(/^text\/markdown, text\/html/);
  });

  test.each([
    ['the header', 'text/html; charset="GBK"', Buffer.from('d6d0cec4', 'hex'), '中文'],
    ['the header, in text', 'text/plain;charset=Shift_JIS', Buffer.from('93fa967b', 'hex'), '日本'],
    ['a Latin-1 label', 'text/html; charset=iso-8859-1', Buffer.from('e92080', 'hex'), 'é €'],
    ['meta', 'text/html', Buffer.from('<meta charset=windows-1251>\xec\xe8\xf0', 'latin1'), 'мир'],
    [
      'http-equiv',
      'text/html',
      Buffer.from('<meta http-equiv=content-type content="text/html; charset=euc-kr">\xc7\xd1', 'latin1'),
      '한',
    ],
    ['a byte order mark', 'text/html; charset=gbk', Buffer.from('\ufeff<p>naïve text</p>', 'utf16le'), 'naïve text'],
    ['nothing known', 'text/html; charset=nonsense', Buffer.from('na\u0008ïve'), 'naïve'],
  ])('takes the charset from %s', async (_source, type, body, text) => {
    expect((await read(serve({ headers: { 'content-type': type }, body }))).text).toBe(text);
  });

  test.each([
    ['<div id="app"></div><script src="a.js"></script>', 'needs JavaScript'],
    ['<title>Log in</title><form><input type="password"></form>', 'sign-in'],
    [`<p>Loading</p><div hidden><p>${FILLER}</p></div>`, 'hidden content'],
    [Buffer.from('<p>\xec\xe8\xf0 \xec\xe8\xf0</p>', 'latin1'), 'could not be decoded'],
  ])('says what is amiss with %s', async (body, note) => {
    expect((await read(serve({ headers: HTML, body }))).note).toContain(note);
  });

  test('refuses a binary by its bytes, without reading it to its end', async () => {
    const url = serve((_request, response) => {
      response.writeHead(200, HTML).write(Buffer.alloc(5000, '\x89PNG\0\0\0\x01', 'latin1'));
      return 'handled';
    });
    expect(await client.failure('fetch_url', { url })).toContain('binary data');
  });

  test('counts the size after decompression', async () => {
    const url = serve({ headers: { ...HTML, 'content-encoding': 'gzip' }, body: gzipSync('word '.repeat(1_500_000)) });
    expect(await client.failure('fetch_url', { url })).toContain('limit of 6 MB');
  });

  test('converts and searches a huge, deeply nested page', async () => {
    const body = `${'<div>'.repeat(200_000)}${`<p>${FILLER}</p>`.repeat(8000)}<h2>Deep</h2><p>A pearl.</p>`;
    expect((await read(serve({ headers: HTML, body }), { query: 'pearl' })).text).toBe('## Deep\n\nA pearl.');
  });

  test('follows redirects, but not for ever', async () => {
    const target = serve({ headers: HTML, body: '<p>Moved here.</p>' });
    expect(await read(serve({ status: 301, headers: { location: target } }))).toMatchObject({ url: target });
    const stub = `<meta http-equiv="Refresh" content="0; URL='${target}'"><p>Redirecting…</p>`;
    expect(await read(serve({ headers: HTML, body: stub }))).toMatchObject({ url: target, text: 'Moved here.' });
    const loop = serve(({ url }) => ({ status: 302, headers: { location: url.href } }));
    expect(await client.failure('fetch_url', { url: loop })).toContain('more than 10 times');
  });

  test.each([
    [401, 'needs a sign-in'],
    [404, 'not found'],
    [500, 'down'],
  ])('reports a %i as a failure', async (status, words) => {
    expect(await client.failure('fetch_url', { url: serve({ status, body: 'Sorry' }) })).toContain(words);
  });

  test.each([
    ['no-store', 2],
    ['Private, max-age=600', 2],
    ['max-age=600', 1],
  ])('honours Cache-Control: %s', async (directive, requests) => {
    const url = serve({ headers: { ...HTML, 'cache-control': directive }, body: MANUAL });
    await read(url, { start_index: (await read(url)).end_index });
    expect(requestsFor(url)).toHaveLength(requests);
  });

  test('revalidates, and owns up to a stale copy when the site is down', async () => {
    const statuses = [200, 304, 500];
    const headers = { ...HTML, etag: '"1"', 'cache-control': 'max-age=0' };
    const url = serve(() => ({ status: statuses.shift(), headers, body: '<p>Kept.</p>' }));
    const results = [];
    while (statuses.length > 0) results.push(await read(url));

    expect(results.every(({ text }) => text === 'Kept.')).toBe(true);
    expect(requestsFor(url)[1]!.headers['if-none-match']).toBe('"1"');
    expect(results.at(-1).note).toContain('site is failing');
  });

  test.each(['ftp://127.0.0.1/file', 'http://', 'two words'])('refuses the address %s', async (url) => {
    expect(await client.failure('fetch_url', { url })).toMatch(/not (a|an http or https) URL/);
  });
});
