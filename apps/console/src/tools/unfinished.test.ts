import { expect, test } from 'vitest';
import { isUnfinished } from './unfinished.ts';

const RUNNING = { type: 'text', text: '{"status":"running","elapsed_seconds":50}' } as const;

test.each(['process_document', 'parse_pdf', 'fetch_url', 'url'])('%s is asked again while it converts', (tool) => {
  expect(isUnfinished(tool, [RUNNING])).toBe(true);
});

test('a text that only looks like that answer is a result', () => {
  expect(isUnfinished('think', [RUNNING])).toBe(false);
  expect(isUnfinished('fetch_url', [RUNNING, { type: 'text', text: '{"end_index":41}' }])).toBe(false);
});
