import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openGuide } from './guide.ts';
import { verdictOf } from './verdict.ts';

const stored = new Map<string, string>();
const guide = await openGuide([], true, {
  get: async (key) => (stored.has(key) ? JSON.parse(stored.get(key)!) : undefined),
  set: async (key, value) => void stored.set(key, JSON.stringify(value)),
  add: async (key, value) => !stored.has(key) && Boolean(stored.set(key, JSON.stringify(value))),
  delete: async (key) => void stored.delete(key),
});
const caller = { id: 'local', name: 'local', groups: [], admin: true };
const SCALE = 'Scale the checkout deployment to 5 replicas in namespace prod';

async function after(question: string, ...responses: string[]) {
  const { session_id } = (await guide.initiate(caller, question)) as { session_id: string };
  let reply = await guide.suggest(caller, session_id, 'command');
  for (const response of responses) reply = await guide.confirm(caller, session_id, response);
  return reply as Record<string, unknown>;
}

test.for([
  ['install lodash', 'npm install lodash'],
  ['why is my pod crashing', 'kubectl logs {pod} --previous'],
  ['logs of pod web in the staging namespace', 'kubectl logs web --namespace staging'],
  ['commit with message "it\'s $(done)"', String.raw`git commit --message 'it'\''s $(done)'`],
  ['create a branch called "--force"', 'git switch --create {branch}'],
  ['merge main into my branch', 'git merge main'],
  ['save my work on the branch fix-1', expect.not.stringContaining('--delete')],
  ['undo the last 3 commits', 'git reset --soft HEAD~3'],
  ['stop the services without deleting volumes', 'docker compose down'],
  ['compress the folder ./site into site.tar.gz', 'tar -czf site.tar.gz ./site'],
])('%s', async ([question, command]) => {
  expect(await after(question)).toMatchObject({ command });
});

test.for(['yes', 'OK.', 'Looks good, thanks!', "that's correct", 'Yes, go ahead', 'No problem, looks good', '👍'])(
  '"%s" approves',
  async (response) => {
    expect(await after(SCALE, response)).toMatchObject({ status: 'approved' });
  },
);

test.for([
  'yes please',
  'ok run it',
  'Yes, that is correct.',
  'looks good to me',
  'I approve this command',
  'Perfect, go ahead and run it',
  "that's exactly what I wanted",
  'yes, that works for me',
  '👍🏽',
])('"%s" approves too', (response) => {
  expect(verdictOf(response).approves).toBe(true);
});

test.for([
  'correct it',
  'please correct the command',
  'ok, correct that',
  'I need the right command',
  'use the correct tool',
  'I want the right one',
  'I need to confirm',
  'do it right',
  'you sure',
  'what works',
  'is it ok',
  'yes, just one',
  'ok, for all',
  'yeah right',
  'ok？',
  '¿ok',
  'ok...',
  'thanks',
])('"%s" has only friendly words, and does not approve', async (response) => {
  expect((await after(SCALE, response)).status).not.toBe('approved');
});

test.for(['incorrect', 'not ok', 'no', "that isn't right", 'not good', 'yes ❌ no'])(
  '"%s" rejects',
  async (response) => {
    expect(await after(SCALE, response)).toMatchObject({
      status: 'adjust',
      tool: 'kubectl',
      next: expect.stringContaining('generate_command'),
    });
  },
);

test.for(['ok?', 'is it ok', 'banana', 'maybe', 'yesterday', 'ok 不行', '...'])('"%s" is unclear', async (response) => {
  expect(await after(SCALE, response)).toMatchObject({ status: 'unclear', command: expect.stringContaining('=5') });
});

test.for([
  ['replicas=3', 'checkout --replicas=3 --namespace prod'],
  ['namespace: qa', '--namespace qa'],
  ['yes, but make it 3', 'checkout --replicas=3 --namespace prod'],
  ['no, the namespace should be staging', 'checkout --replicas=5 --namespace staging'],
  ['use qa instead of prod', 'checkout --replicas=5 --namespace qa'],
  ['cart, not checkout', 'cart --replicas=5 --namespace prod'],
  ['no, restart it', 'restart deployment/checkout --namespace prod'],
  ['use helm instead', 'helm '],
])('"%s" refines', async ([response, part]) => {
  expect(await after(SCALE, response!)).toMatchObject({ status: 'adjust', command: expect.stringContaining(part!) });
});

test.for([
  ['wrong tool', 'get_tool '],
  ['go back', 'get_tool '],
  ['a different toolchain, please', 'get_toolchain'],
  ['No, wrong workflow', 'get_workflow'],
])('"%s" steps back', async ([response, step]) => {
  expect(await after(SCALE, response!)).toMatchObject({ status: 'adjust', next: expect.stringContaining(step!) });
});

test('a command with a value missing cannot be approved until it is given', async () => {
  const question = 'Start a new branch';
  expect(await after(question, 'yes')).toMatchObject({ status: 'adjust', missing: ['branch'] });
  expect(await after(question, 'hotfix', 'yes')).toMatchObject({
    status: 'approved',
    command: 'git switch --create hotfix',
  });
});

test.for([
  ['Start a new branch', 'use hotfix', 'git switch --create hotfix'],
  ['Start a new branch', 'sorry', 'git switch --create {branch}'],
  ['commit my changes', 'Fix the merge of tags', "git commit --message 'Fix the merge of tags'"],
  ['commit my changes', 'message=Fix it, at last', "git commit --message 'Fix it, at last'"],
  ['Scale deployment web', 'replicas=lots', 'kubectl scale deployment/web --replicas={replicas}'],
])('%s, then "%s"', async ([question, response, command]) => {
  expect(await after(question!, response!)).toMatchObject({ command });
});

test('a rejected command can still be mended, and a rejection takes back an approval', async () => {
  expect(await after(SCALE, 'incorrect', 'not ok', '2 replicas', 'yes')).toMatchObject({
    status: 'approved',
    command: expect.stringContaining('=2'),
  });
  const { session_id } = await after(SCALE, 'yes', 'no');
  expect(await guide.status(caller, String(session_id))).toMatchObject({ status: undefined });
  expect(await guide.suggest(caller, String(session_id), 'command')).toMatchObject({
    command: expect.not.stringContaining('scale'),
  });
});

test('a response with a negation never approves, and no text makes a step throw', async () => {
  const words = fc.array(fc.constantFrom('yes', 'ok', 'correct', 'it', 'is', 'good', ','));
  const negation = fc.constantFrom('not', 'no', "isn't", 'never', 'incorrect', 'don’t', 'NOT');
  fc.assert(
    fc.property(words, negation, words, (...parts) => !verdictOf(parts.flat().join(' ')).approves),
    { seed: 1 },
  );
  await fc.assert(
    fc.asyncProperty(fc.string(), fc.string(), async (question, response) => {
      expect((await after(`pod logs ${question}`, response)).next).toBeTypeOf('string');
    }),
    { seed: 1, numRuns: 200 },
  );
});
