import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { freePort, isolatedEnv, ROOT, temporaryFolder } from '@devtools/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { send } from '../support/gateway.ts';

test('start:services has every service up when it prints its address, and ends them all on a signal', async () => {
  const home = temporaryFolder();
  const port = await freePort();
  const script = spawn('node_modules/.bin/jiti', ['scripts/start-services.ts', '--port', String(port)], {
    cwd: ROOT,
    env: isolatedEnv(home),
  });
  // The six processes share the script's output, which closes only when the last has ended.
  const closed = once(script, 'close');
  onTestFinished(async () => {
    script.kill();
    await closed;
    rmSync(home, { recursive: true });
  });
  let output = '';
  script.stdout.on('data', (chunk) => (output += chunk));
  await vi.waitFor(() => expect(output).toContain('is serving at'), 60_000);

  const { json } = await send(`http://127.0.0.1:${port}/status`);
  for (const name of ['registry', 'search', 'fetch', 'memory', 'documents'])
    expect(json).toContainEqual({ name, ok: true });
  script.kill();
  expect(await closed).toEqual([0, null]);
}, 120_000);
