import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { IndexChanges } from './index-changes.ts';
import { applyChanges, decodePostings, type PostingBlock } from './posting-block.ts';
import { parseQuery } from './query.ts';
import { closest, editDistance, slipsOf } from './spelling.ts';
import { wordsOf } from './words.ts';

const seeded = { seed: 6 };

describe('words', () => {
  test.each([
    ['getUserById', 'get user by id getuserbyid'],
    ['HTTPServer URLs', 'http server httpserver urls'],
    ['INC-4821 INC4821', 'inc 4821 inc4821 inc 4821 inc4821'],
    ['1.12 11.2', '1 12 1.12 11 2 11.2'],
    ['Zoë’s Straße, Łódź', 'zoe strasse lodz'],
    ['C++ and C#', 'c++ and c#'],
    ['ＡＰＩ在东京', 'api 在 东 京 在东 东京'],
  ])('of %s', (text, words) => expect(wordsOf(text).join(' ')).toBe(words));

  test('are short, never empty, and can be stored', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: fc.constantFrom('𝒶', '𐐨', 'a', '-', "'s", '\0'), size: 'large' }),
    );
    fc.assert(
      fc.property(text, (text) => wordsOf(text).every((word) => /^[^\0\p{Cs}]{1,100}$/u.test(word))),
      seeded,
    );
  });

  test.for([
    ['v1.12.3', '1.12.3'],
    ['مُحَمَّد', 'محمد'],
    ['أحمد', 'احمد'],
    ['שָׁלוֹם', 'שלום'],
  ])('of %s meet those of %s', ([written, typed]) => {
    expect(wordsOf(written!).at(-1)).toBe(wordsOf(typed!).at(-1));
  });

  test('that a fact adds to the index are those that its deletion takes away', () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const changes = new IndexChanges();
      for (const sign of [1, -1] as const) {
        changes.entity(1, text, text, sign);
        changes.observation(1, text, sign);
      }
      return [...changes.weights.values()].every((weights) => weights.get(1) === 0);
    });
    fc.assert(property, seeded);
  });
});

test.each([
  ['When did she buy the bicycles?', 'buy bicycl'],
  ['What does Will do in IT?', 'will it'],
  ['to be or not to be', 'to be or not'],
])('the query "%s" searches for "%s"', (query, terms) => {
  expect(
    parseQuery(query)
      .map(({ term }) => term)
      .join(' '),
  ).toBe(terms);
});

test('a block of postings holds the sum of its changes', () => {
  const changes = fc.array(
    fc.tuple(fc.oneof(fc.integer({ min: 4097, max: 4110 }), fc.constant(8192)), fc.integer({ min: -300, max: 3e6 })),
  );
  const property = fc.property(fc.array(changes), (batches) => {
    const block: PostingBlock = { block: 1, entries: new Uint8Array() };
    const expected = new Map<number, number>();
    for (const batch of batches.map((pairs) => new Map(pairs))) {
      block.entries = applyChanges(block, batch);
      for (const [id, change] of batch) expected.set(id, Math.max(0, (expected.get(id) ?? 0) + change));
    }
    const { ids, weights } = decodePostings([block]);
    const found = new Map(Array.from(ids, (id, index) => [id, weights[index]]));
    expect(found).toEqual(new Map([...expected].filter(([, weight]) => weight > 0)));
  });
  fc.assert(property, seeded);
});

test('a slip is one edit, and the nearest and commonest correction comes first', () => {
  const word = fc.stringMatching(/^[a-z]{3,9}$/);
  fc.assert(
    fc.property(word, (word) => slipsOf(word).every((slip) => editDistance(word, slip) <= 1)),
    seeded,
  );
  const candidates = Object.entries({ store: 2, story: 9, history: 99 }).map(([word, uses]) => ({ word, uses }));
  expect(closest('storr', candidates).map(({ word }) => word)).toEqual(['story', 'store']);
});
