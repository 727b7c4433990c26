import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;
const againstProcesses = { testTimeout: MINUTE, hookTimeout: 2 * MINUTE };

export default defineConfig({
  test: {
    // The tests mostly wait for other processes, so a small machine need not keep a core free.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['{apps,libs}/**/*.test.ts'], testTimeout: MINUTE / 2 } },
      // One end-to-end suite: here in the shapes that need only Node, below as separate processes.
      {
        test: {
          name: 'e2e',
          include: ['test/{e2e,local}/**/*.test.ts'],
          provide: { shapes: ['stdio', 'http'] },
          ...againstProcesses,
        },
      },
      {
        test: {
          name: 'services',
          include: ['test/{e2e,services}/**/*.test.ts'],
          provide: { shapes: ['services'] },
          ...againstProcesses,
        },
      },
      { test: { name: 'corpus', include: ['test/corpus/**/*.test.ts'], ...againstProcesses } },
      {
        test: {
          name: 'cluster',
          include: ['test/cluster/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 6 * MINUTE,
          hookTimeout: 6 * MINUTE,
        },
      },
    ],
  },
});
