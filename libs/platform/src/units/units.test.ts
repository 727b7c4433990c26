import { expect, test } from 'vitest';
import { MEGABYTE, megabytes } from './index.ts';

test.each([0.001, 1.5, 20, 1024])('a limit of %d MB reads as it was set', (limit) => {
  expect(megabytes(limit * MEGABYTE)).toBe(`${limit} MB`);
});
