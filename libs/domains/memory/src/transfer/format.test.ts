import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entityLine, parseLine } from './format.ts';

function parse(text: string) {
  return parseLine(Buffer.from(text), false);
}

test.for([
  [undefined, []],
  [null, []],
  ['one', ['one']],
  [
    ['one', null, 2, { port: 80 }],
    ['one', '2', '{"port":80}'],
  ],
])('an entity is kept when its observations are %j', ([observations, texts]) => {
  const [record] = parse(JSON.stringify({ type: 'entity', name: 'Ada', observations }));
  expect(record!.entity!.observations.map(({ text }) => text)).toEqual(texts);
  expect(record!.problem).toBeUndefined();
});

test('observations under another name are reported', () => {
  expect(parse('{"type":"entity","name":"Ada","facts":["one"]}')).toMatchObject([
    { entity: { name: 'Ada' }, problem: expect.stringContaining('"facts"') },
  ]);
});

test.for(['[', '{', '[{"type":"entity"}]', '{"entities":[],"relations":[]}'])('%s is named as a document', (text) => {
  expect(parse(text)).toEqual([{ problem: expect.stringContaining('not JSON Lines') }]);
});

test('records that run together on a line are all read, whatever they hold', () => {
  const text = fc.string({ unit: fc.constantFrom('}{"type":', '}{', '"', '\\', 'a') });
  const entity = fc.record({ name: text, type: text, observations: fc.array(fc.record({ text })) });
  const property = fc.property(fc.array(entity), (entities) => {
    const line = entities.map((each) => entityLine(each).trim()).join('');
    expect(parse(line).map((record) => record.entity)).toEqual(entities);
  });
  fc.assert(property, { seed: 6 });
});
