import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Platform,
  startPlatform,
  startPostgres,
  startUpstream,
  temporaryFolder,
  type TestClient,
  type Upstream,
} from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { inline, longText, upload, writeIn } from '../support/documents/calls.ts';
import { docx, paragraph, PIXEL, WORD_IMAGE, workbook } from '../support/documents/office.ts';
import { encryptedPdf, heading, lines, pdf, picture, PROSE, swatch } from '../support/documents/pdf.ts';

function report(name: string, pages = 3) {
  return pdf(
    Array.from({ length: pages }, (_, index) => heading(100, `${name} part ${index + 1}`) + lines(72, 130, PROSE)),
  );
}

describe.each(inject('shapes'))('documents (%s)', (shape) => {
  const root = temporaryFolder();
  const outside = temporaryFolder();
  const isLocal = shape === 'stdio';
  let platform: Platform;
  let client: TestClient;
  let site: Upstream;
  let postgres: Awaited<ReturnType<typeof startPostgres>> | undefined;

  beforeAll(async () => {
    site = await startUpstream();
    postgres = shape === 'services' ? await startPostgres() : undefined;
    const env = {
      DOCUMENT_ROOTS: root,
      EGRESS_ALLOW_PRIVATE: '127.0.0.1',
      DOCLING_MAX_FILE_SIZE: '3',
      FETCH_DENY_DOMAINS: 'localhost',
      DATABASE_URL: postgres?.url,
    };
    platform = await startPlatform({ shape, domains: ['documents', 'fetch'], env });
    client = await platform.connect();
  });
  afterAll(async () => {
    await Promise.all([platform.stop(), site.stop()]);
    await postgres?.stop();
    for (const folder of [root, outside]) rmSync(folder, { recursive: true });
  });

  test('pages one conversion to its end, and converts again only when the file or the call asks for it', async () => {
    const path = writeIn(root, 'paged.pdf', report('Plan', 6));
    const whole = await inline(client, path);
    const pages = [await inline(client, path, { max_length: 700 })];
    while (pages.at(-1).truncated)
      pages.push(await inline(client, path, { max_length: 700, start_index: pages.at(-1).end_index }));

    expect(whole).toMatchObject({
      metadata: { format: 'pdf', page_count: 6 },
      processing_info: { engine: 'builtin', reason: 'Docling is not configured', cache_hit: false },
    });
    expect(whole.status).toBeUndefined();
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.map((page) => page.text).join('')).toBe(whole.text);
    expect(pages.every((page) => page.processing_info.cache_hit)).toBe(true);
    expect((await inline(client, path, { pages: [2, 5] })).text.match(/part \d/g)).toEqual(['part 2', 'part 5']);
    expect((await inline(client, path, { clear_file_cache: 'true' })).processing_info.cache_hit).toBe(false);
    expect((await inline(client, writeIn(root, 'paged.pdf', report('Plot', 6)))).text).toContain('Plot part 1');
  });

  test(isLocal ? 'saves beside the source by default' : 'answers inline by default', async () => {
    const { texts } = await client.call('process_document', { source: writeIn(root, 'default.pdf', report('Plan')) });

    expect(existsSync(join(root, 'default.md'))).toBe(isLocal);
    if (isLocal) expect(JSON.parse(texts[0]!)).toMatchObject({ success: true, save_path: join(root, 'default.md') });
    else expect(texts[0]).toContain('# Plan part 1');
  });

  test('saves images with links that lead to them', async () => {
    const source = writeIn(root, 'a (1).docx', docx(paragraph('Logo') + WORD_IMAGE));
    const { save_path } = await client.json('process_document', { source, save_to: join(root, 'out/') });
    const link = /!\[\]\((.*)\)/.exec(readFileSync(save_path, 'utf8'))![1]!;

    expect(save_path).toBe(join(root, 'out/a (1).md'));
    expect(readFileSync(join(root, 'out', decodeURIComponent(link)))).toEqual(PIXEL);
  });

  test('replaces only its own unedited result of the same source and pages', async () => {
    const folder = join(root, 'saves');
    async function save(source: string, input = {}) {
      const { save_path, note } = await client.json('process_document', { source, save_to: folder, ...input });
      return [save_path.slice(folder.length + 1), Boolean(note?.includes('was left alone'))];
    }
    const source = writeIn(folder, 'r.pdf', report('First'));

    expect(await save(source)).toEqual(['r.md', false]);
    expect(await save(writeIn(folder, 'r.pdf', report('Second')))).toEqual(['r.md', false]);
    expect(await save(source, { pages: '2' })).toEqual(['r.pages-2.md', true]);
    expect(await save(writeIn(folder, 'r.csv', 'a,b\n1,2'))).toEqual(['r.csv.md', true]);
    expect(readFileSync(join(folder, 'r.md'), 'utf8')).toContain('Second part 3');
    writeIn(folder, 'r.md', 'My notes');
    expect(await save(source)).toEqual(['r.pdf.md', true]);
    expect(await save(source)).toEqual(['r.pdf.md', true]);
    expect(await save(join(folder, 'r.md'))).toEqual(['r.markdown.md', true]);
    expect(readFileSync(join(folder, 'r.md'), 'utf8')).toBe('My notes');
  });

  test('never saves through a link', async () => {
    const folder = join(root, 'links');
    mkdirSync(folder);
    symlinkSync(join(outside, 'target.md'), join(folder, 'a.md'));
    symlinkSync(outside, join(folder, 'a.docx_images'));
    const source = writeIn(folder, 'a.docx', docx(paragraph('Logo') + WORD_IMAGE));

    expect(await client.json('process_document', { source, save_to: folder })).toMatchObject({
      save_path: join(folder, 'a.docx-2.md'),
    });
    expect(readdirSync(outside)).toEqual([]);
  });

  test("keeps one source's failure with that source", async () => {
    const sources = [
      writeIn(root, 'b1.csv', 'a,b\n1,2'),
      writeIn(root, 'b2.pdf', encryptedPdf()),
      join(root, 'none.pdf'),
      writeIn(root, 'b3.pdf', pdf([''])),
    ];
    const { results, summary } = await client.json('process_document', {
      sources: JSON.stringify(sources),
      inline: true,
    });

    expect(results).toMatchObject([
      { success: true, content: '| a | b |\n| --- | --- |\n| 1 | 2 |' },
      { success: false, error: expect.stringContaining('encrypted') },
      { success: false, error: expect.stringContaining('no such file') },
      { success: false, status: 'empty', warnings: ['No text was found in the file.'] },
    ]);
    expect(summary).toMatchObject({ total_documents: 4, successful_count: 1, incomplete_count: 1, failed_count: 2 });
  });

  test('the parsers add the facts of their format', async () => {
    function parse(tool: string, name: string, content: string | Uint8Array, input = {}) {
      return longText(client, tool, { file_path: writeIn(root, name, content), ...input });
    }
    const illustrated = pdf([{ content: lines(72, 100, PROSE) + picture(72, 200, 100, 100), image: swatch() }]);

    expect(await parse('parse_csv', 'p.dat', 'Prices\nitem;cost\ntea;1,5\njam;2,5')).toMatchObject({
      row_count: 2,
      columns: ['item', 'cost'],
      preview: [
        ['tea', '1,5'],
        ['jam', '2,5'],
      ],
      statistics: [
        { column: 'item', distinct: 2 },
        { column: 'cost', mean: 2 },
      ],
      metadata: { encoding: 'utf-8', delimiter: ';' },
    });
    expect(
      await parse(
        'parse_excel',
        'p.xlsx',
        workbook({
          A: [
            ['x', 'y'],
            [1, 2],
          ],
          Empty: [[]],
        }),
      ),
    ).toMatchObject({
      sheet_count: 2,
      sheets: [
        { name: 'A', row_count: 1, column_count: 2, columns: ['x', 'y'] },
        { name: 'Empty', row_count: 0 },
      ],
    });
    expect(await parse('parse_markdown', 'p.md', '# A\n\n## B\n\n- [x](y)\n\n```\n# no\n```\n')).toMatchObject({
      headings: ['# A', '## B'],
      elements: { headings: 2, lists: 1, links: 1, code_blocks: 1 },
    });
    expect((await parse('parse_word', 'p.docx', docx(paragraph('Hello')))).text).toBe('Hello');
    expect((await parse('parse_file', 'p.html', '<h1>Hi</h1><p>There')).text).toContain('# Hi');
    expect((await parse('parse_pdf', 'p.pdf', illustrated)).blocks[2]).toMatchObject({
      type: 'image',
      mimeType: 'image/png',
    });
    expect((await parse('parse_pdf', 'p.pdf', illustrated, { mode: 'quick' })).blocks).toHaveLength(2);
  });

  test('reads a URL as it now is, also through fetch_url, and later pages from the same download', async () => {
    let body = report('Old');
    site.handle = () => ({ headers: { 'content-type': 'application/pdf' }, body });
    const url = `${site.url}/download?id=1`;

    expect((await inline(client, url)).text).toContain('Old part 1');
    body = report('New');
    expect((await inline(client, url, { start_index: 1 })).text).toContain('Old part 3');
    expect((await longText(client, 'fetch_url', { url: `${url}#new-part-2` })).text).toMatch(/^# New part 2/);
  });

  test('refuses a URL that is private, denied, missing or too large', async () => {
    site.handle = ({ url }) =>
      ({
        '/private': { status: 302, headers: { location: `http://127.0.0.2:${site.port}/` } },
        '/denied': { status: 302, headers: { location: `http://localhost:${site.port}/` } },
        '/large': { body: Buffer.alloc(4 * 2 ** 20, 'a') },
      })[url.pathname];
    const expected = { private: 'EGRESS_ALLOW_PRIVATE', denied: 'FETCH_DENY_DOMAINS', missing: '404', large: '3 MB' };

    for (const [path, words] of Object.entries(expected)) {
      expect(await client.failure('process_document', { source: `${site.url}/${path}` })).toContain(words);
    }
  });

  test.each([
    [{}, 'Pass source'],
    [{ profile: 'llm-smoldocling' }, 'needs Docling, and DOCLING_SERVE_URL is not set'],
    [{ profile: 'llm-external' }, 'DOCLING_VLM_API_URL'],
    [{ engine: 'docling' }, 'DOCLING_SERVE_URL is not set'],
    [{ pages: '9' }, 'the file has 3 pages'],
    [{ max_file_size: 0.0001 }, 'past the limit'],
    [{ save_to: join(root, 'run.sh') }, 'must end in .md'],
  ])('explains what is wrong with %j', async (input, words) => {
    const source = Object.keys(input).length > 0 ? writeIn(root, 'three.pdf', report('Plan')) : undefined;
    expect(await client.failure('process_document', { source, ...input })).toContain(words);
  });

  test(
    isLocal ? 'reads any path, and needs no upload' : 'reads only beneath its roots, and takes other files by upload',
    async () => {
      const source = writeIn(outside, 'private.csv', `a,b\n${'1,2\n'.repeat(600_000)}`);
      if (isLocal) {
        expect((await inline(client, source)).text).toContain('| a | b |');
        expect(await client.failure('create_upload', { file_name: 'a.csv' })).toContain('needs no upload');
        return;
      }
      const handle = await upload(client, 'private.csv', readFileSync(source));

      expect(await client.failure('process_document', { source })).toMatch(
        /outside DOCUMENT_ROOTS.*create_upload.*URL/,
      );
      expect(await client.failure('process_document', { source: handle, save_to: outside })).toContain(
        'outside DOCUMENT_ROOTS',
      );
      expect(await longText(client, 'parse_csv', { file_path: handle })).toMatchObject({
        row_count: 600_000,
        truncated: true,
      });
      await expect(upload(client, 'big.csv', Buffer.alloc(3 * 2 ** 20 + 1))).rejects.toThrow(/413.*limit of 3 MB/);
    },
  );
});
