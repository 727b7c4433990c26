import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@devtools/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { followFile } from './file-changes.ts';

test('a change made before following began is reported, and so is each one after', async () => {
  const folder = temporaryFolder();
  const path = join(folder, 'config.yaml');
  const sizes: number[] = [];
  writeFileSync(path, 'early');
  onTestFinished(followFile(path, async (size) => void sizes.push(size)));

  await vi.waitFor(() => expect(sizes).toEqual([5]), 10_000);
  rmSync(folder, { recursive: true });
  await vi.waitFor(() => expect(sizes).toEqual([5, 0]), 10_000);
});
