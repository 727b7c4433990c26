import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frame, FrameReader } from './frames.ts';

function readAll(chunks: (string | Buffer)[], maxBytes = 1e6) {
  const reader = new FrameReader(maxBytes);
  return [...chunks.flatMap((chunk) => [...reader.read(Buffer.from(chunk))]), ...reader.end()];
}

test('any mix of framings survives any cutting of the stream', () => {
  const message = fc.record({
    text: fc.string({ unit: 'binary' }).map((value) => JSON.stringify({ value })),
    withHeader: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(message), fc.integer({ min: 1, max: 40 }), (messages, size) => {
      const bytes = Buffer.from(messages.map(({ text, withHeader }) => frame(text, withHeader)).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      expect(readAll(chunks)).toEqual(messages);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('headers may have any case, bare line feeds and a content type', () => {
  expect(readAll(['content-type: application/json\ncontent-LENGTH:4\n\n{\n\n}\r\n\r\n[]\r\n', '{}'])).toEqual([
    { text: '{\n\n}', withHeader: true },
    { text: '[]', withHeader: false },
    { text: '{}', withHeader: false },
  ]);
});

test.each([false, true])('a message past the limit is skipped, and the next is read (header: %s)', (withHeader) => {
  expect(readAll([frame('x'.repeat(100), withHeader), frame('{}', withHeader)], 50).map(({ text }) => text)).toEqual([
    undefined,
    '{}',
  ]);
});
