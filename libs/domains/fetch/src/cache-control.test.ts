import { expect, test } from 'vitest';
import { freshnessMs } from './cache-control.ts';

test.each([
  [{}, 300_000],
  [{ 'cache-control': 'public, max-age=31536000' }, 300_000],
  [{ 'cache-control': 'max-age="60"', age: '20' }, 40_000],
  [{ 'cache-control': 'max-age=600, s-maxage=5' }, 5000],
  [{ 'cache-control': 'max-age=soon' }, 1],
  [{ 'cache-control': 'no-cache, max-age=60' }, 1],
  [{ expires: 'Fri, 01 Jan 2027 00:00:10 GMT', date: 'Fri, 01 Jan 2027 00:00:00 GMT' }, 10_000],
  [{ expires: '-1' }, 1],
  [{ 'cache-control': 'max-age=60,NO-STORE' }, 0],
  [{ 'cache-control': 'private="set-cookie"' }, 0],
  [{ vary: '*' }, 0],
])('%j is fresh for %i ms', (headers, ms) => {
  expect(freshnessMs(headers, 300_000)).toBe(ms);
  expect(freshnessMs(headers, 0)).toBe(0);
});
