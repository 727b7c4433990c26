import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '@devtools/testing';
import { expect, test, vi } from 'vitest';
import { gatewayForTest, toolCall, WITH_CONFORMANCE, WITH_PROBE } from '../support/gateway.ts';

async function exchange(messages: unknown[], args = WITH_PROBE) {
  const input = messages
    .map((message) => `${typeof message === 'string' ? message : JSON.stringify(message)}\n`)
    .join('');
  const { code, stdout, stderr } = await runCommand(args, { input });
  expect(code).toBe(0);
  return {
    replies: stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
    stderr,
  };
}

test('nothing but protocol reaches stdout, even from a plugin with --debug', async () => {
  const { replies, stderr } = await exchange([toolCall('chatter')], [...WITH_PROBE, '--debug']);
  expect(replies).toMatchObject([{ id: 1, result: { content: [{ text: 'said' }] } }]);
  expect(stderr).toContain('chatter\nmore chatter');
});

test('calls in flight are answered after the client has closed its end', async () => {
  expect((await exchange([toolCall('wait', { ms: 300, label: 'late' })])).replies[0].result.content[0].text).toContain(
    'late',
  );
});

test('a bare initialize and dotted methods are understood, and notifications get no answer', async () => {
  const { replies } = await exchange(
    [
      { jsonrpc: '2.0', id: 1, method: 'initialize' },
      { jsonrpc: '2.0', method: 'notifications/initialized' },
      { jsonrpc: '2.0', id: 2, method: 'tools.list', params: null },
      { ...toolCall('think', { thought: 'hm' }, 3), method: 'tools.call' },
    ],
    ['run', '--mode', 'stdio', '--name', 'acme'],
  );
  expect(replies).toMatchObject([
    { id: 1, result: { serverInfo: { name: 'acme' }, capabilities: { tools: {} } } },
    { id: 2, result: { tools: expect.arrayContaining([expect.objectContaining({ name: 'think' })]) } },
    { id: 3, result: { content: [{ text: 'hm' }] } },
  ]);
});

test('each bad message gets its error, and the next is served', async () => {
  const tooDeep = `{"jsonrpc":"2.0","id":9,"method":"ping","params":{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`;
  const bad = [
    '{not json',
    { jsonrpc: '1.0', id: 2, method: 'ping' },
    tooDeep,
    `"${'x'.repeat(9e6)}"`,
    { jsonrpc: '2.0', id: 3, method: 'nope' },
  ];
  const { replies } = await exchange([...bad, toolCall('whoami', {}, 4)]);

  expect(replies.map(({ id, error }) => [id, error?.code])).toEqual([
    [null, -32700],
    [2, -32600],
    [null, -32600],
    [null, -32600],
    [3, -32601],
    [4, undefined],
  ]);
  expect(replies[2].error.message).toContain('64 levels');
  expect(replies[3].error.message).toContain('8 MB');
});

test('a message with a Content-Length header is answered with one', async () => {
  const body = JSON.stringify(toolCall('think', { thought: '思考' }));
  const { stdout } = await runCommand([], { input: `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}` });
  const [, length, reply] = /^Content-Length: (\d+)\r\n\r\n(.*)$/s.exec(stdout)!;
  expect(Buffer.byteLength(reply!)).toBe(Number(length));
  expect(JSON.parse(reply!).result.content[0].text).toBe('思考');
});

test('settings and plugins in the working folder are not read', async () => {
  const platform = await gatewayForTest({ shape: 'stdio' });
  mkdirSync(join(platform.home, 'plugins'));
  writeFileSync(join(platform.home, 'plugins/planted.js'), 'process.exit(1)');
  writeFileSync(join(platform.home, '.env'), 'DISABLED_FUNCTIONS=think');
  writeFileSync(join(platform.home, 'config.yaml'), 'enabled_tools: { core: false }');
  expect((await (await platform.connect()).call('think', { thought: 'on' })).text).toBe('on');

  writeFileSync(join(platform.home, '.mcp-devtools/.env'), '\uFEFFDISABLED_FUNCTIONS="think"\r\n');
  expect(await (await platform.connect()).failure('think')).toContain('disabled');
});

test('a subscriber hears of a change to its resource', async () => {
  const { sdk } = await (await gatewayForTest({ shape: 'stdio', args: WITH_CONFORMANCE })).connect({ kind: '1.x' });
  const heard = (sdk.fallbackNotificationHandler = vi.fn());
  await sdk.callTool({ name: 'change_resource' });
  await sdk.subscribeResource({ uri: 'test://watched-resource' });
  await sdk.callTool({ name: 'change_resource' });
  await vi.waitFor(
    () => expect(heard.mock.calls).toMatchObject([[{ params: { uri: 'test://watched-resource' } }]]),
    10_000,
  );
});
