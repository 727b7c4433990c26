import { expect, onTestFinished, test } from 'vitest';
import { Soak } from '../support/whole/soak.ts';

// The short form; `npm run bench -- soak` runs for ten minutes and watches memory too.
test(
  'under mixed load, nothing that breaks loses a write, hangs a call, harms another tool or needs help to recover',
  { timeout: 600_000 },
  async () => {
    const soak = await Soak.start();
    onTestFinished(() => soak.stop());
    for (const disruption of soak.disruptions) await soak.endure(disruption, 1000);
    const { acknowledged, lost } = await soak.finish();

    expect(soak.violations).toEqual([]);
    expect(lost).toEqual([]);
    expect(acknowledged).toBeGreaterThan(20);
    expect(soak.counts.excusedFailures).toBeGreaterThan(10);
  },
);
