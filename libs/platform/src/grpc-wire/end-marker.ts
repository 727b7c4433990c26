import { create, type DescMessage, type Message } from '@bufbuild/protobuf';
import { WireType } from '@bufbuild/protobuf/wire';
import { DevtoolsError } from '../errors/index.ts';

// When a client cancels, Node first ends its HTTP/2 stream in good order, so a service cannot tell half an upload
// from a whole one. A whole one therefore closes with a message that holds only the highest field number.

const MARKER_FIELD = 2 ** 29 - 1;

export async function* withEndMarker(schema: DescMessage, requests: AsyncIterable<Message>): AsyncIterable<Message> {
  yield* requests;
  yield { ...create(schema), $unknown: [{ no: MARKER_FIELD, wireType: WireType.Varint, data: Uint8Array.of(1) }] };
}

export async function* untilEndMarker(requests: AsyncIterable<Message>): AsyncIterable<Message> {
  for await (const request of requests) {
    if (request.$unknown?.[0]?.no === MARKER_FIELD) return;
    yield request;
  }
  throw new DevtoolsError('cancelled', 'The stream was cut short.');
}
