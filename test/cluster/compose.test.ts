import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, startPlatform } from '@devtools/testing';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { type Manifest, run } from './support/kube.ts';

const { services } = parse(readFileSync(join(ROOT, 'deploy/compose/compose.yaml'), 'utf8'), { merge: true });

test('every container comes back when Docker restarts, so that no app returns without its database', () => {
  const stayDown = Object.entries<Manifest>(services).filter(([, { restart }]) => restart !== 'unless-stopped');

  expect(Object.keys(services)).toContain('postgresql');
  expect(stayDown.map(([name]) => name)).toEqual([]);
});

test('the gateway is healthy only while it answers, so that `up.sh` waits for it', async ({ onTestFinished }) => {
  const platform = await startPlatform({ shape: 'http' });
  onTestFinished(() => platform.stop());
  const [, command, ...args] = services.gateway.healthcheck.test.map((word: string) =>
    word.replace('http://127.0.0.1:18080', platform.url),
  );

  await expect(run(command, args)).resolves.toBe('');
  await platform.gateway!.stop();
  await expect(run(command, args)).rejects.toThrow('ECONNREFUSED');
});
