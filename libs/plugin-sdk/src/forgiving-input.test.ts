import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseInput } from './forgiving-input.ts';

const schema = z.object({
  kind: z.enum(['java-maven', 'read_graph']).optional(),
  count: z.int().max(10).optional(),
  exact: z.boolean().optional(),
  name: z.string().optional(),
  names: z.array(z.string()).optional(),
  items: z.array(z.object({ name: z.string(), size: z.number().optional() })).optional(),
  data: z.union([z.array(z.string()), z.record(z.string(), z.string())]).optional(),
});

test.each([
  [{ kind: ' Java_Maven' }, { kind: 'java-maven' }],
  [
    { kind: 'READ-GRAPH', count: '3', exact: 'True' },
    { kind: 'read_graph', count: 3, exact: true },
  ],
  [{ name: 404, count: null }, { name: '404' }],
  [{ names: 'only' }, { names: ['only'] }],
  [{ names: '["a", "b"]' }, { names: ['a', 'b'] }],
  [{ items: '[{"name": "a", "size": "2"}]' }, { items: [{ name: 'a', size: 2 }] }],
  [{ items: { name: 'a' } }, { items: [{ name: 'a' }] }],
  [{ data: '{"left-pad": "^1"}' }, { data: { 'left-pad': '^1' } }],
  [{ data: '["flask"]' }, { data: ['flask'] }],
  [{ name: '["stays", "text"]' }, { name: '["stays", "text"]' }],
])('%j is read as %j', (given, meant) => {
  const before = structuredClone(given);
  expect(parseInput(schema, given)).toEqual(meant);
  expect(given).toEqual(before);
});

test.each([
  [{ count: '11' }, 'count: Too big'],
  [{ count: 'three' }, 'count: expected number, received string'],
  [{ name: 1.1 }, 'name: expected string, received number'],
  [{ kind: 'npm' }, 'kind: expected one of "java-maven"|"read_graph"'],
  [{ names: '["a", "b"' }, 'names: expected array, received string'],
  [{ items: [{}] }, 'items[0].name: expected string, but it is missing'],
  [{ data: { a: true } }, 'data.a: expected string, received boolean'],
])('%j is refused: %s', (given, message) => {
  expect(() => parseInput(schema, given)).toThrow(message);
});

test('sending any field as JSON text changes nothing', () => {
  const item = fc.record({ name: fc.string(), size: fc.integer() });
  const input = fc.record({
    count: fc.integer({ max: 10 }),
    exact: fc.boolean(),
    names: fc.array(fc.string()),
    items: fc.array(item),
  });
  fc.assert(
    fc.property(input, (meant) => {
      const given = Object.fromEntries(Object.entries(meant).map(([key, value]) => [key, JSON.stringify(value)]));
      expect(parseInput(schema, given)).toEqual(meant);
    }),
    { seed: 1 },
  );
});

test('any JSON gives a valid value or a worded refusal', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...Object.keys(schema.shape), '__proto__'), fc.jsonValue()), (given) => {
      let parsed;
      try {
        parsed = parseInput(schema, given);
      } catch (error) {
        expect(error).toMatchObject({ code: 'invalid_argument' });
        return;
      }
      expect(schema.safeParse(parsed).success).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('an empty string means "not given", except for text', () => {
  const optional = z
    .object({ n: z.number(), on: z.boolean(), kind: z.enum(['a']), list: z.array(z.string()), text: z.string() })
    .partial();
  expect(parseInput(optional, { n: '', on: '', kind: '', list: '', text: '' })).toEqual({ text: '' });
});

test.each([
  ['['.repeat(1e5) + ']'.repeat(1e5), 'nests deeper'],
  [JSON.stringify(Array(200_001).fill(1)), 'more than the limit of 200000 values'],
])('JSON text is held to the limits of a message (%#)', (list, limit) => {
  expect(() => parseInput(z.object({ list: z.array(z.unknown()) }), { list })).toThrow(limit);
});

test('repairs a long list, but refuses one with more than 10,000 faults', () => {
  expect(parseInput(schema, { names: Array(10_000).fill(1) }).names).toHaveLength(10_000);
  expect(() => parseInput(schema, { names: Array(10_001).fill(1) })).toThrow('names[0]: expected string');
  const union = z.union([z.string(), z.array(z.string())]);
  expect(() => parseInput(union, Array(10_001).fill(1))).toThrow('Over 10000 values are wrong');
});
