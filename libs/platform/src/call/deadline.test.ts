import { expect, test } from 'vitest';
import { pause, startDeadline } from './deadline.ts';

test('a pause ends when its time is up', async () => {
  await expect(pause(1, new AbortController().signal)).resolves.toBeUndefined();
});

test("a pause that is cut short throws the deadline's own words", async () => {
  const { signal } = startDeadline(100, 'The wait');
  await expect(pause(3_600_000, signal)).rejects.toMatchObject({
    code: 'deadline_exceeded',
    message: 'The wait did not finish within 0.1 s.',
  });
});

test('a pause does not begin once the caller has left', async () => {
  await expect(pause(3_600_000, AbortSignal.abort())).rejects.toMatchObject({ code: 'cancelled' });
});
