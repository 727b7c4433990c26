import { startRedis } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { gatewayForTest, keyEntry } from '../support/gateway.ts';

test('a workflow session belongs to its caller, and goes on at another replica', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const options = { config: { auth: { api_keys: [keyEntry('ada'), keyEntry('ben')] } }, env: { REDIS_URL: redis.url } };
  const [first, second] = await Promise.all([gatewayForTest(options), gatewayForTest(options)]);
  const session = { session_id: 'session_1' };

  const before = await first.connect({ token: 'ada-key' });
  await before.json('initiate_session', { question: 'Unpack backup.tar.gz' });
  await before.json('generate_command', session);
  await first.gateway!.stop('SIGKILL');

  const [ada, ben] = await Promise.all([second.connect({ token: 'ada-key' }), second.connect({ token: 'ben-key' })]);
  expect(await ben.failure('get_session_status', session)).toContain('You have no session');
  expect(await ben.json('initiate_session', { question: 'Lint it' })).toMatchObject(session);
  expect(await ada.json('confirm_command', { ...session, user_response: 'yes' })).toMatchObject({
    status: 'approved',
    command: 'tar -xf backup.tar.gz',
  });
  await redis.stop();
  expect(await ada.failure('get_session_status', session)).toContain('Redis');
});
