import { create, type DescMessage, type DescMethod, type DescService, type Message } from '@bufbuild/protobuf';
import type { CallContext } from '../call/index.ts';
import { lazy } from '../runtime/index.ts';
import { type Client, type Init, type Input, streamsAnswers } from './methods.ts';

/** Carries the calls of one service. */
export interface Transport {
  answer(method: DescMethod, input: Input, context: CallContext): Promise<Message>;
  stream(method: DescMethod, request: Message, context: CallContext): AsyncIterable<Message>;
  close(): Promise<void>;
}

export function createClient<Service extends DescService>(service: Service, transport: Transport): Client<Service> {
  const methods = service.methods.map((method) => [method.localName, bind(method, transport)]);
  return Object.fromEntries(methods) as Client<Service>;
}

/** Opens the transport on its first call, so that an unused domain costs nothing. */
export function lazyTransport(open: () => Promise<Transport>): Transport {
  let opening: Promise<Transport> | undefined;
  const transport = lazy(() => (opening = open()));
  return {
    answer: async (method, input, context) => (await transport()).answer(method, input, context),
    async *stream(method, request, context) {
      yield* (await transport()).stream(method, request, context);
    },
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}

export async function* completeEach(schema: DescMessage, messages: AsyncIterable<Init>): AsyncIterable<Message> {
  for await (const message of messages) yield create(schema, message);
}

function bind(method: DescMethod, transport: Transport): (input: never, context: CallContext) => unknown {
  if (method.methodKind === 'client_streaming') {
    return (requests: AsyncIterable<Init>, context) =>
      transport.answer(method, completeEach(method.input, requests), context);
  }
  const call = streamsAnswers(method) ? 'stream' : 'answer';
  return (request: Init, context) => transport[call](method, create(method.input, request), context);
}
