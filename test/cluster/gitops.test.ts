import { afterAll, beforeAll, expect, test } from 'vitest';
import { CONTROL_PLANE_ONLY, imageValues, Namespace, RELEASE, template } from './support/kube.ts';

const namespace = new Namespace();
beforeAll(() => namespace.create());
afterAll(() => namespace.delete());

test.skipIf(CONTROL_PLANE_ONLY)('applying the rendered chart twice changes no secret', async ({ onTestFailed }) => {
  onTestFailed(() => namespace.report());
  // Only the Job needs to run.
  const idle = {
    appDefaults: { replicas: 0 },
    gateway: { replicas: 0 },
    postgresql: { existingSecret: 'none' },
    redis: { existingSecret: 'none' },
  };
  const [job, secret] = [`job/${RELEASE}-create-secrets`, `secret/${RELEASE}-secrets`];
  async function sync() {
    await namespace.apply(await template({ ...imageValues(), ...idle }, '--namespace', namespace.name, '--skip-tests'));
    await namespace.kubectl('wait', '--for=condition=Complete', job, '--timeout=4m');
    // As Argo CD does, so that the next sync runs it again.
    await namespace.kubectl('delete', job);
    return namespace.get(secret);
  }

  const first = await sync();
  expect(new Set(Object.values(first.data)).size).toBe(6);
  expect(await sync()).toEqual(first);

  await namespace.kubectl('patch', secret, '--type=json', '--patch=[{"op":"remove","path":"/data/token"}]');
  const { data } = await sync();
  expect(data).toEqual({ ...first.data, token: expect.not.stringContaining(first.data.token) });
});
