import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';

test.each([
  ['example.test/a', 'https://example.test/a', ''],
  ['example.test:8080/a#b', 'https://example.test:8080/a', 'b'],
  ['//example.test', 'https://example.test', ''],
  [' <HTTP://example.test/#a#b>\n', 'HTTP://example.test/', 'a#b'],
  ['http://example.test/#part:~:text=word', 'http://example.test/', 'part'],
])('%j', (written, url, fragment) => expect(parseAddress(written)).toEqual({ url, fragment }));
