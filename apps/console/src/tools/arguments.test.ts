import { expect, test } from 'vitest';
import { argumentsOf, fieldsOf, valueOf } from './arguments.ts';

const SCHEMA = {
  required: ['mode'],
  properties: {
    mode: { enum: ['fast', 2] },
    deep: { type: 'boolean' },
    limit: { type: 'integer' },
    names: { type: 'array', items: { type: 'string' } },
    extra: { type: 'object' },
    data: { type: 'object', required: ['query'], properties: { query: { type: 'string' } } },
  },
};

test('each field gives a value of its own type, and an empty one gives none', () => {
  const typed = { mode: '2', deep: 'false', limit: '0', names: 'a b\r\n\nc', extra: '{"x":1}', 'data.query': '007' };
  expect(argumentsOf(SCHEMA, typed)).toEqual({
    mode: 2,
    deep: false,
    limit: 0,
    names: ['a b', 'c'],
    extra: { x: 1 },
    data: { query: '007' },
  });
  expect(argumentsOf(SCHEMA, { limit: ' ' })).toEqual({});
});

test('an optional object does not make its properties required', () => {
  expect(fieldsOf(SCHEMA).filter(({ isRequired }) => isRequired)).toMatchObject([{ name: 'mode' }]);
});

test('an ambiguous number is refused, not guessed at', () => {
  expect(() => valueOf({ type: 'number' }, '1,500')).toThrow('Enter a number');
});
