import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { sampleCalls, toolOf } from '../support/whole/calls.ts';
import { DOMAINS, SECRET, startWorld, times } from '../support/whole/world.ts';

const CALLS_PER_TOOL = 60;
const world = await startWorld();
afterAll(() => world.stop());

/** None can be read as a host name, so none is ever looked up. */
const oddText = fc.oneof(
  fc.constantFrom(
    '',
    ' ',
    '\0',
    '\ud800 ',
    '% %zz',
    '../.. /x',
    '{"a": ',
    '[[], 1]',
    "'; drop --",
    '$(a b)',
    '<b> &amp;',
    '思 考',
    '__proto__ ',
  ),
  fc.constantFrom('a ', '( ', '\n', '%20 ', '- 1,').map((piece) => piece.repeat(40_000)),
  fc.string({ unit: 'binary' }).map((text) => `<${text}>`),
);
const oddNumber = fc.constantFrom(0, -1, 1, 0.5, 1e-9, 2 ** 31, -(2 ** 31) - 1, 2 ** 53, 1e308);
const oddLeaf = fc.oneof(
  oddText,
  oddNumber,
  fc.constantFrom(null, true, [], {}, [[]], [null], { length: 1 }, JSON.parse('{"__proto__": {"a b": 1}}')),
);

/** Mostly of the schema's own shape, so that it gets past validation and reaches the tool. */
function oddValueFor(schema, good?): fc.Arbitrary<unknown> {
  const typed = shapedLike(schema, good);
  const wrong = [oddLeaf, typed.map((value) => (typeof value === 'object' ? JSON.stringify(value, null, 1) : [value]))];
  return fc.oneof({ weight: 4, arbitrary: typed }, ...wrong.map((arbitrary) => ({ weight: 1, arbitrary })));
}

function shapedLike(schema, good): fc.Arbitrary<unknown> {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.properties) {
    const names = Object.keys(schema.properties);
    return fc.subarray(names, { minLength: 1, maxLength: Math.min(3, names.length) }).chain((changed) => {
      const changes = Object.fromEntries(
        changed.map((name) => [name, oddValueFor(schema.properties[name], good?.[name])]),
      );
      return fc.record(changes).map((odd) => ({ ...good, ...odd }));
    });
  }
  if (schema.type === 'array') {
    const item = oddValueFor(schema.items, good?.[0]);
    const repeated = item
      .filter((value) => JSON.stringify(value).length < 500)
      .map((value) => times(3000, () => value));
    return fc.oneof({ weight: 5, arbitrary: fc.array(item, { maxLength: 3 }) }, { weight: 1, arbitrary: repeated });
  }
  if (schema.type === 'object')
    return fc.dictionary(oddText, fc.oneof(oddLeaf, fc.dictionary(oddText, oddLeaf, { maxKeys: 2 })), { maxKeys: 3 });
  if (schema.type === 'string')
    return typeof good === 'string'
      ? fc.oneof(
          oddText,
          oddText.map((tail) => good + tail),
        )
      : oddText;
  return schema.type === 'boolean' ? fc.boolean() : oddNumber;
}

// Not on stdio, where an odd `save_to` would be honoured as a path.
describe.each(inject('shapes').filter((shape) => shape !== 'stdio'))('odd arguments (%s)', (shape) => {
  const samples = sampleCalls(world.url);
  let platform: Platform;
  let client: TestClient;
  let schemas: Map<string, object>;
  beforeAll(async () => {
    // The stand-in is also the proxy, so that an odd address cannot lead anywhere else.
    const env = { ...world.env, HTTP_PROXY: world.url, NO_PROXY: '127.0.0.1', DEVTOOLS_AUTH_TOKEN: SECRET };
    platform = await startPlatform({ shape, domains: DOMAINS, env, args: ['--toolsets', 'all'] });
    client = await platform.connect({ token: SECRET });
    schemas = new Map((await client.tools()).map(({ name, inputSchema }) => [name, inputSchema]));
  });
  afterAll(() => platform.stop());

  test('every tool has a sample to start from', () => {
    expect([...new Set(samples.map(toolOf))].toSorted()).toEqual([...schemas.keys()].toSorted());
  });

  test.each(samples)('$name gives a result or a clear error, and works afterwards', async (sample) => {
    const tool = toolOf(sample);
    for (const input of fc.sample(shapedLike(schemas.get(tool), sample.input('odd', 1)), {
      seed: 1,
      numRuns: CALLS_PER_TOOL,
    })) {
      const text = (await client.call(tool, input as never)).texts.join('');
      const given = JSON.stringify(input, (_key, value) => (value?.length > 100 ? value.slice(0, 20) : value));

      expect(text.slice(0, 2000), given).not.toMatch(
        /failed unexpectedly|did not finish|\n +at .*:\d+:\d+|\[object Object\]|undefined|(?<![\w-])NaN(?![\w-])/,
      );
      expect(text.includes(SECRET), given).toBe(false);
      if (!Object.hasOwn(input as object, 'max_length')) expect(text.length, given).toBeLessThanOrEqual(40_000);
    }
    expect((await client.call(tool, sample.input('after', 1))).texts.join('')).toContain(sample.answer('after'));
  });

  test('nothing was logged as a fault', () => {
    expect(platform.stderr.match(/^.*"level":"error".{0,300}/gm)).toBeNull();
  });
});
