import { type Platform, startPlatform, startUpstream, type Upstream } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { gatewayForTest, keyEntry } from '../support/gateway.ts';

const KEY = 'application-secret';
const VERSIONS = {
  v1: { authorization: KEY, open: '/api/application/app-1/chat/open', send: '/api/application/chat_message/' },
  v2: { authorization: `Bearer ${KEY}`, open: '/chat/api/open', send: '/chat/api/chat_message/' },
};

function streamOf(...events: object[]) {
  const body = events.map((event) => `data: ${JSON.stringify({ is_end: false, ...event })}\n\n`).join('');
  return { headers: { 'content-type': 'text/event-stream;charset=utf-8' }, body };
}

describe.each(['v1', 'v2'] as const)('maxkb %s', (version) => {
  const { authorization, open, send } = VERSIONS[version];
  const chats = new Set(['fixed']);
  let opened = 0;
  let outages = 0;
  let upstream: Upstream;
  let platform: Platform;
  let env: Record<string, string>;

  beforeAll(async () => {
    upstream = await startUpstream(({ url, headers, body }) => {
      if (headers.authorization !== authorization) return { json: { code: 1003, message: 'No access' } };
      if (url.pathname === open)
        return (chats.add(`chat-${++opened}`), { json: { code: 200, data: `chat-${opened}` } });
      if (outages-- > 0) return { status: 503 };
      const chat = url.pathname.replace(send, '');
      const { message, stream } = JSON.parse(String(body));
      if (!chats.has(chat)) return { json: { code: 500, message: `No such chat for ${KEY}` } };
      if (!stream) return { json: { code: 200, data: { content: chat } } };
      if (message === 'fail') return streamOf({ content: 'Exception:no model' });
      if (message === 'cut') return streamOf({ content: 'half' });
      const deltas = ['1', '0', '0', ' 个'].map((content) => ({ content }));
      return streamOf({ content: '', reasoning_content: 'Thinking' }, ...deltas, { content: '', is_end: true });
    });
    env = {
      MAXKB_HOST: `${upstream.url}/`,
      MAXKB_APPLICATION_ID: 'app-1',
      MAXKB_AUTHORIZATION: KEY,
      MAXKB_API_VERSION: version,
    };
    platform = await startPlatform({
      shape: 'http',
      env,
      config: { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] } },
    });
  });
  afterAll(() => Promise.all([platform.stop(), upstream.stop()]));

  async function chatOf(name: string, input = {}, gateway = platform) {
    const client = await gateway.connect({ token: name && `${name}-key` });
    return (await client.call('maxkb', { message: 'hi', stream: false, ...input })).text;
  }

  test('joins every delta, without the reasoning, and reports progress', async () => {
    const client = await platform.connect({ token: 'ada-key' });
    const progress: unknown[] = [];
    outages = 1;
    expect(
      (await client.call('maxkb', { message: 'count' }, { onprogress: (update) => progress.push(update) })).text,
    ).toBe('100 个');
    expect(progress).not.toEqual([]);
    expect(await client.failure('maxkb', { message: 'fail' })).toBe("MaxKB's model failed: no model");
    expect(await client.failure('maxkb', { message: 'cut' })).toContain('broke off');
  });

  test('gives each caller a chat, and a new one when asked or when it is forgotten', async () => {
    const [ada, ben] = [await chatOf('ada'), await chatOf('ben')];
    expect(ada).not.toBe(ben);
    expect(await chatOf('ada')).toBe(ada);
    expect(await chatOf('ada', { re_chat: true })).not.toBe(ada);
    chats.delete(ben);
    expect(await chatOf('ben')).toBe(`chat-${opened}`);
  });

  test('keeps to MAXKB_CHAT_ID, and explains a refusal without the key', async () => {
    const fixed = await gatewayForTest({ env: { ...env, MAXKB_CHAT_ID: 'fixed' } });
    expect(await chatOf('', {}, fixed)).toBe('fixed');
    chats.delete('fixed');
    expect(await chatOf('', {}, fixed)).toBe('MaxKB refused: No such chat for [secret]');
    const wrong = await gatewayForTest({ env: { ...env, MAXKB_AUTHORIZATION: 'wrong-key' } });
    expect(await chatOf('', {}, wrong)).toContain('MAXKB_AUTHORIZATION');
  });
});
