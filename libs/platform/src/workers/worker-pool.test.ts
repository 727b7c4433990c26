import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@devtools/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { distPath } from '../runtime/index.ts';
import { WorkerPool } from './worker-pool.ts';

vi.mock('../runtime/index.ts', () => ({ distPath: vi.fn() }));

test('refuses work while too many bytes are waiting, and takes it again afterwards', async () => {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const echo = join(folder, 'echo.mjs');
  writeFileSync(echo, 'export default (input) => ({ output: input });');
  vi.mocked(distPath).mockReturnValue(echo);
  const pool = new WorkerPool({ worker: 'echo', activity: 'Echoing', timeoutMs: 20_000, maxHeapMb: 64 });
  onTestFinished(() => pool.close());
  const large = 200 * 2 ** 20;

  const first = pool.run('first', undefined, large);
  await expect(pool.run('second', undefined, large)).rejects.toThrow('Echoing has too much work waiting.');
  expect(await Promise.all([first, pool.run('small', undefined, 1)])).toEqual(['first', 'small']);
  expect(await pool.run('third', undefined, large)).toBe('third');
});
