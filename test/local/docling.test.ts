import {
  type Platform,
  runCommand,
  startPlatform,
  startUpstream,
  type TestClient,
  type Upstream,
} from '@devtools/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { inline, longText, writeIn } from '../support/documents/calls.ts';
import { converted, gate, type Script, startDocling, status } from '../support/documents/docling.ts';
import { docx, paragraph, PIXEL, WORD_IMAGE } from '../support/documents/office.ts';
import { GARBLED, lines, pdf, PROSE, scanOf, table, text } from '../support/documents/pdf.ts';

const TABLE = table(
  300,
  [
    ['Item', 'Cost'],
    ['Tea', '2'],
    ['Jam', '3'],
  ],
  'grid',
);
let docling: Awaited<ReturnType<typeof startDocling>>;
let vision: Upstream;
let platform: Platform;
let client: TestClient;
let files = 0;

beforeAll(async () => {
  [docling, vision] = await Promise.all([startDocling(), startUpstream()]);
  const model = {
    DOCLING_VLM_API_URL: `${vision.url}/v1`,
    DOCLING_VLM_MODEL: 'eye',
    DOCLING_VLM_API_KEY: 'vision-key',
  };
  platform = await startPlatform({
    shape: 'stdio',
    env: { ...docling.env, ...model, EGRESS_ALLOW_PRIVATE: '127.0.0.1' },
  });
  client = await platform.connect();
});
beforeEach(() => {
  Object.assign(docling, { scripts: [], submitted: [], version: '1.15.0' });
});
afterAll(() => Promise.all([platform.stop(), docling.upstream.stop(), vision.stop()]));

/** Each differs from all the others, so that none is answered from the cache. */
function newPdf(...pages: Parameters<typeof pdf>[0]) {
  return writeIn(platform.home, `${++files}.pdf`, pdf([lines(72, 100, [`File ${files}.`, ...PROSE]), ...pages]));
}

describe('choosing an engine', () => {
  test('gives Docling the hard files, and says why', async () => {
    const cases = [
      [newPdf(TABLE), {}, 'docling', 'it has tables'],
      [newPdf(await scanOf(text(72, 200, 'Paid'))), {}, 'docling', 'it has scanned pages'],
      [newPdf(GARBLED), {}, 'docling', 'it has unreadable text'],
      [writeIn(platform.home, 'a.png', PIXEL), {}, 'docling', 'it has only an image'],
      [newPdf(), { processing_mode: 'advanced' }, 'docling', 'processing_mode is advanced'],
      [newPdf(), { profile: 'scanned' }, 'docling', 'OCR was asked for'],
      [newPdf(), {}, 'builtin', 'nothing in it needs Docling'],
      [writeIn(platform.home, 'a.csv', 'a,b\n1,2'), {}, 'builtin', 'nothing in it needs Docling'],
      [newPdf(TABLE), { profile: 'basic' }, 'builtin', 'basic processing was asked for'],
      [newPdf(TABLE), { engine: 'builtin' }, 'builtin', 'requested'],
    ] as const;
    for (const [source, input, engine, reason] of cases) {
      expect((await inline(client, source, input)).processing_info).toMatchObject({ engine, reason });
    }
    expect(docling.submitted.map(({ options }) => [options.do_ocr, options.force_ocr])).toEqual([
      [false, undefined],
      [true, false],
      [true, true],
      [true, false],
      [false, undefined],
      [true, true],
    ]);
  });

  test('sends bytes and never the URL, with the options in its terms', async () => {
    const bytes = pdf([TABLE, '', '', TABLE]);
    const site = await startUpstream(() => ({ body: bytes }));
    onTestFinished(() => site.stop());
    docling.version = '1.31.0';
    docling.scripts = [
      { result: converted(`One ![Image](data:image/png;base64,${PIXEL.toString('base64')})`) },
      { result: converted('Four') },
    ];
    const input = {
      profile: 'scanned',
      pages: '1-2,4-',
      ocr_languages: ['zh-CN', 'deu'],
      table_former_mode: 'fast',
      extract_images: true,
    };
    const { text, blocks } = await inline(client, `${site.url}/a.pdf`, input);

    expect(text).toBe('One ![Image](image-1.png)\n\nFour');
    expect(blocks[2].data).toBe(PIXEL.toString('base64'));
    expect(docling.submitted.map(({ options }) => options.page_range)).toEqual([
      [1, 2],
      [4, 4],
    ]);
    expect(docling.submitted[0]).toMatchObject({
      sources: [{ kind: 'file', filename: 'document.pdf', base64_string: bytes.toString('base64') }],
      options: {
        ocr_lang: ['ch_sim', 'de'],
        table_mode: 'fast',
        do_pdf_heading_hierarchy: true,
        document_timeout: expect.any(Number),
      },
    });
  });

  test('llm-smoldocling uses the VLM pipeline', async () => {
    await inline(client, newPdf(), { profile: 'llm-smoldocling' });
    expect(docling.submitted[0].options).toMatchObject({ pipeline: 'vlm', vlm_pipeline_preset: 'smoldocling' });
  });
});

describe('failures', () => {
  const DIED: Script = { polls: [status('started'), status('failure')], result: { status: 404 } };

  test.each<[string, Script]>([
    ['a worker that dies', DIED],
    ['a forgotten task', { polls: [{ status: 404 }] }],
    [
      'a failure worth retrying',
      { result: { json: { kind: 'TaskFailureResult', failure: { message: 'CUDA out of memory', retryable: true } } } },
    ],
    ['a busy server', { submit: { status: 503, headers: { 'retry-after': '0' } } }],
  ])('tries again after %s', async (_, script) => {
    docling.scripts = [script];
    expect((await inline(client, newPdf(), { engine: 'docling' })).text).toBe('# From Docling');
    expect(docling.submitted).toHaveLength(2);
  });

  test.each<[string, Script[]]>([
    ['It was tried 3 times', [DIED, DIED, DIED]],
    ['status was failure, with no reason', [{ result: converted(null, { status: 'failure' }) }]],
    [
      'format not allowed',
      [{ result: converted(null, { status: 'skipped', errors: [{ error_message: 'format not allowed' }] }) }],
    ],
    [
      'too many pages',
      [{ polls: [status('failure')], result: { json: { failure: { message: 'too many pages', retryable: false } } } }],
    ],
    ['DOCLING_SERVE_API_KEY', [{ submit: { status: 401 } }]],
    ['table_mode: bad', [{ submit: { status: 422, json: { detail: [{ loc: ['body', 'table_mode'], msg: 'bad' }] } } }]],
    ['no preset', [{ submit: { status: 422, json: { detail: 'no preset' } } }]],
  ])('says "%s", and under auto falls back', async (words, scripts) => {
    docling.scripts = structuredClone(scripts);
    expect(await client.failure('process_document', { source: newPdf(), engine: 'docling' })).toContain(words);

    docling.scripts = structuredClone(scripts);
    const { text, processing_info } = await inline(client, newPdf(TABLE));
    expect(processing_info).toMatchObject({ engine: 'builtin', reason: expect.stringContaining(words) });
    expect(text).toContain('| Tea | 2 |');
  });

  test('a partial or empty result is no plain success', async () => {
    docling.scripts = [
      { result: converted('Half', { status: 'partial_success', errors: [{ error_message: 'page 2 failed' }] }) },
      { result: converted('<!-- image -->') },
    ];

    expect(await client.json('process_document', { source: newPdf(), engine: 'docling' })).toMatchObject({
      success: false,
      status: 'partial',
      warnings: [expect.stringContaining('page 2 failed')],
    });
    expect(await inline(client, newPdf(), { engine: 'docling' })).toMatchObject({ status: 'empty' });
  });

  test('a task that never ends meets the timeout', async () => {
    docling.scripts = [{ polls: [status('pending')] }];
    expect(await client.failure('process_document', { source: newPdf(), engine: 'docling', timeout: 1 })).toContain(
      'Pass a longer timeout',
    );
  });

  test('with Docling down everything is built in, and doctor prints the command that starts it', async () => {
    const env = {
      DOCLING_SERVE_URL: 'http://127.0.0.1:9',
      DOCLING_PYTHON_PATH: '/opt/my python',
      DOCLING_HARDWARE_ACCELERATION: 'mps',
    };
    const down = await startPlatform({ shape: 'stdio', env });
    onTestFinished(() => down.stop());

    expect((await inline(await down.connect(), newPdf(TABLE))).processing_info.engine).toBe('builtin');
    expect((await runCommand(['doctor'], { env })).stdout).toMatch(
      /FAIL {2}documents: Docling.*'\/opt\/my python' -m venv.*install docling-serve.*DOCLING_DEVICE=mps/s,
    );
  });
});

describe('long work', () => {
  async function impatient(env = {}) {
    const own = await startPlatform({
      shape: 'stdio',
      env: { ...docling.env, DOCUMENT_WAIT: '1s', DOCUMENT_ENGINE: 'docling', ...env },
    });
    onTestFinished(() => own.stop());
    return own.connect();
  }

  test('reports progress, outlives a dropped call, and is joined by a repeat, while a full queue refuses', async () => {
    const caller = await impatient({ DOCUMENT_QUEUE_SIZE: '2' });
    const { open, opened } = gate();
    docling.scripts = [{ until: opened }];
    const input = { source: newPdf(), inline: true, clear_file_cache: true };
    const dropping = new AbortController();
    const messages: unknown[] = [];
    const options = { signal: dropping.signal, onprogress: ({ message }) => messages.push(message) };
    await vi.waitFor(async () => {
      expect(await caller.json('process_document', input, options)).toMatchObject({ status: 'running' });
      expect(messages).toContain('Docling is converting');
    }, 20_000);
    const dropped = caller.call('process_document', input, options);
    dropping.abort();
    await expect(dropped).rejects.toThrow();

    expect(await caller.failure('process_document', { source: newPdf() })).toContain('The queue is full');
    open();
    await vi.waitFor(
      async () => expect((await longText(caller, 'process_document', input)).text).toBe('# From Docling'),
      20_000,
    );
    expect(docling.submitted).toHaveLength(1);
  });

  test('call waits for the end', async () => {
    docling.scripts = [{ polls: [...Array.from({ length: 5 }, () => status('started')), status('success')] }];
    const env = { ...docling.env, DOCUMENT_WAIT: '10ms' };
    const { stdout } = await runCommand(['call', 'process_document', `source=${newPdf()}`, 'engine=docling'], { env });
    expect(JSON.parse(stdout)).toMatchObject({ success: true, save_path: expect.stringMatching(/\.md$/) });
  });

  test('a child that passes its memory cap or its deadline is ended, and the next file is read', async () => {
    const caller = await impatient({ DOCUMENT_ENGINE: 'builtin', DOCUMENT_WAIT: '50s', DOCUMENT_WORKER_MEMORY: '200' });
    const huge = writeIn(platform.home, 'huge.csv', 'a,b,c\n'.repeat(3_000_000));

    expect(await caller.failure('process_document', { source: huge, timeout: 0.2 })).toContain(
      'did not finish within 0.2 s',
    );
    expect(await caller.failure('process_document', { source: huge })).toContain('200 MB of memory');
    expect((await inline(caller, newPdf())).text).toContain('committee');
  });
});

describe('llm-external', () => {
  function describing(...answers: (string | number)[]) {
    vision.requests.length = 0;
    vision.handle = () => {
      const content = answers.shift();
      return typeof content === 'number'
        ? { status: content }
        : { json: { choices: [{ message: { content } }], usage: { total_tokens: 5 } } };
    };
    const source = writeIn(
      platform.home,
      'flow.docx',
      docx(paragraph(`Flow ${++files}`) + WORD_IMAGE + paragraph('After')),
    );
    return inline(client, source, { profile: 'llm-external' });
  }

  test('puts the description and the diagram beneath the image', async () => {
    const { text, status, processing_info } = await describing('Two steps.\n```\ngraph TD; A-->B\n```');
    const [{ url, headers, body }] = vision.requests;

    expect(text).toContain('![](image-1.png)\n\n> Two steps.\n\n```mermaid\ngraph TD; A-->B\n```\n\nAfter');
    expect([status, processing_info.vision_model, processing_info.token_usage]).toEqual([undefined, 'eye', 5]);
    expect([url.pathname, headers.authorization]).toEqual(['/v1/chat/completions', 'Bearer vision-key']);
    expect(body.toString()).toContain(PIXEL.toString('base64'));
  });

  test('has Mermaid that does not parse repaired once, or leaves it out', async () => {
    const broken = 'Steps.\n```mermaid\ngraph TD; A-->\n```';
    expect((await describing(broken, '```mermaid\nsequenceDiagram\nA->>B: hi\n```')).text).toContain(
      '```mermaid\nsequenceDiagram',
    );

    const { text, status, warnings } = await describing(broken, broken);
    expect(text).toContain('> Steps.\n\nAfter');
    expect([status, warnings]).toEqual(['partial', [expect.stringContaining('did not parse')]]);
  });

  test("keeps the document's text when the model fails", async () => {
    expect(await describing(401)).toMatchObject({ text: expect.stringContaining('After'), status: 'partial' });
  });

  test('shows the model a diagram that is drawn, and no image', async () => {
    vision.handle = () => ({ json: { choices: [{ message: { content: 'Three boxes.' } }] } });
    const boxes = [100, 250, 400].map((x) => `${x} 400 80 40 re S\n`).join('');
    expect((await inline(client, newPdf(lines(72, 100, PROSE) + boxes), { profile: 'llm-external' })).text).toContain(
      '![Page 2](image-1.png)\n\n> Three boxes.',
    );
  });
});
