import { expect, onTestFinished, test, vi } from 'vitest';
import { gatewayForTest, keyEntry, send, statelessCall, toolCall, WITH_CONFORMANCE } from '../support/gateway.ts';
import { connectLasting } from '../support/lasting-clients.ts';

const WATCHED = 'test://watched-resource';
const config = {
  auth: { api_keys: [keyEntry('ada'), keyEntry('guest', { groups: ['guests'] })] },
  policy: [{ groups: ['guests'], deny: ['*watched*'] }],
};

test('on a connection, only those who may read a resource hear that it changed', async () => {
  const { url } = await gatewayForTest({ config, args: WITH_CONFORMANCE });
  async function subscriber(token: string) {
    const { sdk } = (await connectLasting('ws', url, token)).client;
    const heard = (sdk.fallbackNotificationHandler = vi.fn());
    await sdk.subscribeResource({ uri: WATCHED });
    return { sdk, heard };
  }
  const [ada, guest] = [await subscriber('ada-key'), await subscriber('guest-key')];

  await send(`${url}/mcp`, { token: 'ada-key', body: toolCall('change_resource') });
  await vi.waitFor(() => expect(ada.heard).toHaveBeenCalledOnce(), 10_000);
  // A notification would have come before this answer.
  await guest.sdk.ping();
  expect(guest.heard).not.toHaveBeenCalled();
});

test('on Streamable HTTP, a subscription to a denied resource is not acknowledged', async () => {
  const { url } = await gatewayForTest({ config, args: WITH_CONFORMANCE });
  async function acknowledgement(token: string) {
    const { body, headers } = statelessCall('');
    const params = { _meta: body.params._meta, notifications: { resourceSubscriptions: [WATCHED] } };
    const response = await fetch(`${url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        'mcp-protocol-version': headers['mcp-protocol-version'],
        'mcp-method': 'subscriptions/listen',
      },
      body: JSON.stringify({ ...body, method: 'subscriptions/listen', params }),
    });
    const events = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    onTestFinished(() => events.cancel());
    return JSON.parse(/{.*}/.exec((await events.read()).value!)![0]).params.notifications;
  }

  expect(await acknowledgement('ada-key')).toEqual({ resourceSubscriptions: [WATCHED] });
  expect(await acknowledgement('guest-key')).toEqual({});
});
