import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { atExpiry } from './token-expiry.ts';

const DAY_MS = 86_400_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each([1, 90])('a token that is good for %i days ends then, and no sooner', (days) => {
  const end = vi.fn();
  atExpiry(Date.now() + days * DAY_MS, end);

  vi.advanceTimersByTime(days * DAY_MS - 1);
  expect(end).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(end).toHaveBeenCalledOnce();
});

test('a long wait can be called off at any point', () => {
  const forget = atExpiry(Date.now() + 90 * DAY_MS, vi.fn());
  vi.advanceTimersByTime(30 * DAY_MS);
  forget();
  expect(vi.getTimerCount()).toBe(0);
});
