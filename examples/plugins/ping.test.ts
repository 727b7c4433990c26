import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testPlugin } from 'mcp-devtools-platform/plugin/testing';
import ping from './ping.js';

await test('answers with the message', async (t) => {
  const gateway = await testPlugin(ping);
  t.after(() => gateway.close());

  assert.equal((await gateway.call('ping', { message: 'hello' })).text, 'MCP: hello');
});
