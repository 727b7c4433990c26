import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AllowList, privateRangeOf } from './address-ranges.ts';

test.each([
  ['127.8.9.1', 'loopback'],
  ['0.0.0.0', 'unspecified'],
  ['10.0.0.1', 'private'],
  ['172.16.0.1', 'private'],
  ['172.31.255.255', 'private'],
  ['192.168.1.1', 'private'],
  ['169.254.1.1', 'linkLocal'],
  ['100.64.0.1', 'carrierGradeNat'],
  ['224.0.0.1', 'multicast'],
  ['::1', 'loopback'],
  ['::', 'unspecified'],
  ['fe80::1', 'linkLocal'],
  ['fd00::1', 'uniqueLocal'],
  ['2002:7f00:1::', '6to4'],
  ['172.32.0.1', undefined],
  ['93.184.216.34', undefined],
  ['2606:2800:220:1::1', undefined],
])('%s is in the range %s', (address, range) => {
  expect(privateRangeOf(address)).toBe(range);
});

test('the benchmarking range and IPv6 outside the global block are not public', () => {
  expect(['198.18.0.1', '::7f00:1', '4000::1'].filter((address) => !privateRangeOf(address))).toEqual([]);
});

test('an IPv4 address is judged the same inside an IPv6 one', () => {
  fc.assert(
    fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '64:ff9b::'), (address, prefix) => {
      expect(privateRangeOf(prefix + address)).toBe(privateRangeOf(address));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('an allow list matches hosts, domains, addresses and ranges, and nothing near them', () => {
  const list = new AllowList(['Wiki.corp', '*.dev.corp', '10.1.2.3', '192.168.0.0/16', '[fd00::1]']);

  expect(list.allows('wiki.corp.', '10.9.9.9')).toBe(true);
  expect(list.allows('a.b.dev.corp', '10.9.9.9')).toBe(true);
  expect(list.allows('any', '10.1.2.3')).toBe(true);
  expect(list.allows('any', '::ffff:192.168.4.4')).toBe(true);
  expect(list.allows('any', 'fd00::1')).toBe(true);
  expect(list.allows('notwiki.corp', '10.1.2.4')).toBe(false);
  expect(list.allows('xdev.corp', 'fd00::2')).toBe(false);
});
