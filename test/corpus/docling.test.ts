import { readFileSync } from 'node:fs';
import { corpusPath, type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inline } from '../support/documents/calls.ts';
import { type Script, startDocling } from '../support/documents/docling.ts';

// Against a real server when DOCLING_SERVE_URL is set. Otherwise a stand-in holds each request
// to docling-serve's OpenAPI document, and replays replies recorded from it.
const { DOCLING_SERVE_URL, DOCLING_SERVE_API_KEY } = process.env;
const openApi = JSON.parse(readFileSync(corpusPath('docling-serve/openapi-1.15.0.json'), 'utf8'));
const recorded = JSON.parse(readFileSync(corpusPath('docling-serve/responses-1.15.0.json'), 'utf8'));
let docling: Awaited<ReturnType<typeof startDocling>>;
let platform: Platform;
let client: TestClient;

beforeAll(async () => {
  const { components, paths } = openApi;
  // The server ignores an option that it does not know, which would hide a misspelt one.
  components.schemas.ConvertDocumentsRequestOptions.additionalProperties = false;
  const { schema } = paths['/v1/convert/source/async'].post.requestBody.content['application/json'];
  const isValid = new Ajv2020({ strict: false, validateFormats: false }).compile({ ...schema, components });
  expect(isValid({ sources: [], options: { do_orc: true } })).toBe(false);
  docling = await startDocling((body) => (isValid(body) ? [] : isValid.errors!));
  platform = await startPlatform({
    shape: 'stdio',
    env: DOCLING_SERVE_URL ? { DOCLING_SERVE_URL, DOCLING_SERVE_API_KEY } : docling.env,
  });
  client = await platform.connect();
});
afterAll(() => Promise.all([platform.stop(), docling.upstream.stop()]));

function replay(exchange: string, times = 1) {
  const [submit, poll, result] = ['submit', 'poll', 'result'].map((step) => {
    const { status, body } = recorded.find(({ label }) => label === `${exchange} ${step}`);
    return { status, json: body };
  });
  docling.scripts = Array.from({ length: times }, (): Script => ({ submit, polls: [poll!], result }));
}

function failureOf(file: string) {
  return client.failure('process_document', { source: corpusPath('documents', file), engine: 'docling', inline: true });
}

test('converts a Word file', async () => {
  replay('docx');
  const { text, processing_info } = await inline(client, corpusPath('documents/docling/docx/word_sample.docx'), {
    engine: 'docling',
  });

  expect(text).toMatch(/# Swimming in the lake.*\| Berries +\|/s);
  expect(processing_info.engine).toBe('docling');
});

test.each([
  { profile: 'basic' },
  { profile: 'text-and-image', pages: '1', table_former_mode: 'fast', cell_matching: false },
  { profile: 'scanned', ocr_languages: ['en', 'de'] },
  { profile: 'llm-smoldocling' },
])('makes a valid request of %j', async (input) => {
  replay('pdf vlm api');
  const { text, status, processing_info } = await inline(client, corpusPath('documents/icdar2013/us-005.pdf'), {
    ...input,
    engine: 'docling',
  });

  expect(text).toMatch(DOCLING_SERVE_URL ? /Income Level/i : /From mock/);
  expect([status, processing_info.engine]).toEqual([undefined, 'docling']);
});

test.each([
  ['gbk', 'made/staff-gbk.csv'],
  ['doc', 'anydoc/text.doc'],
])('a task that succeeds without converting is a failure (%s)', async (exchange, file) => {
  replay(exchange);
  expect(await failureOf(file)).toContain('Docling could not convert the file');
});

// A healthy server cannot be made to give these.
test.runIf(!DOCLING_SERVE_URL).each([
  ['toolarge', 'Docling could not convert the file'],
  ['pdf standard', 'its log has the reason. It was tried 3 times.'],
])('words the recorded failure "%s"', async (exchange, words) => {
  replay(exchange, 3);
  expect(await failureOf('icdar2013/us-003.pdf')).toContain(words);
});
