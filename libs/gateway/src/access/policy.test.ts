import { expect, test } from 'vitest';
import { Policy } from './policy.ts';

const policy = new Policy([
  { groups: ['platform'], allow: ['*'] },
  { groups: ['contractors'], deny: ['fetch_url', 'memory:delete_*'] },
  { groups: ['interns'], allow: ['think', 'memory:search_nodes'], deny: ['*'] },
  { deny: ['Process_Document'] },
]);

test.each([
  [['contractors'], 'fetch_url', false],
  [['contractors'], 'memory:delete_entities', false],
  [['contractors'], 'memory:read_graph', true],
  [['contractors'], 'fetch_url_2', true],
  [['contractors', 'platform'], 'fetch_url', true],
  [['contractors', 'interns'], 'shadcn', false],
  [['interns'], 'think', true],
  [['interns'], 'memory:search_nodes', true],
  [['interns'], 'memory:read_graph', false],
  [[], 'process_document', false],
  [[], 'think', true],
])('%j may use %s: %s', (groups, subject, allowed) => {
  const [name, action] = subject.split(':');
  expect(policy.allows({ groups }, { names: [name!], action })).toBe(allowed);
});

test('a tool is worth listing if any of its actions may be used', () => {
  expect(policy.allowsSome({ groups: ['contractors'] }, ['memory'])).toBe(true);
  expect(policy.allowsSome({ groups: ['interns'] }, ['memory'])).toBe(true);
  expect(policy.allowsSome({ groups: ['interns'] }, ['shadcn'])).toBe(false);
});

test('a tool that does the work of a denied one is denied too', () => {
  expect(policy.allows({ groups: ['contractors'] }, { names: ['url', 'fetch_url'] })).toBe(false);
});

test.each([
  [{ allow: ['process_document'], deny: ['parse_pdf'] }, { names: ['parse_pdf', 'process_document'] }],
  [{ allow: ['process_document'], deny: ['parse_*'] }, { names: ['parse_pdf', 'process_document'] }],
  [{ allow: ['fetch_url'], deny: ['*'] }, { names: ['url', 'fetch_url'] }],
  [
    { allow: ['internet_search'], deny: ['*:image'] },
    { names: ['internet_search'], action: 'image' },
  ],
])('a long name that is allowed does not undo a denial: %j', (rule, subject) => {
  expect(new Policy([rule]).allows({ groups: [] }, subject)).toBe(false);
});
