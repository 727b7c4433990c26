import type {
  DescMessage,
  DescMethod,
  DescMethodClientStreaming,
  DescMethodServerStreaming,
  DescMethodUnary,
  DescService,
  Message,
  MessageInitShape,
  MessageShape,
} from '@bufbuild/protobuf';
import { ProgressSchema } from '@devtools/contracts/common';
import type { CallContext } from '../call/index.ts';

/** Whoever sends a message may leave fields out; whoever receives one gets them all. */
type Shape<Desc extends DescMessage, Role> = Role extends 'sent' ? MessageInitShape<Desc> : MessageShape<Desc>;

type Signature<Method, RequestRole, ResponseRole> =
  Method extends DescMethodUnary<infer In, infer Out>
    ? (request: Shape<In, RequestRole>, context: CallContext) => Promise<Shape<Out, ResponseRole>>
    : Method extends DescMethodClientStreaming<infer In, infer Out>
      ? (requests: AsyncIterable<Shape<In, RequestRole>>, context: CallContext) => Promise<Shape<Out, ResponseRole>>
      : Method extends DescMethodServerStreaming<infer In, infer Out>
        ? (
            request: Shape<In, RequestRole>,
            context: CallContext,
          ) => 'progress' extends keyof MessageShape<Out>
            ? Promise<Shape<Out, ResponseRole>>
            : AsyncIterable<Shape<Out, ResponseRole>>
        : never;

/** What a domain's provider implements. */
export type Implementation<Service extends DescService> = {
  [Name in keyof Service['method']]: Signature<Service['method'][Name], 'received', 'sent'>;
};

/** What a tool calls, the same in process and over gRPC. */
export type Client<Service extends DescService> = {
  [Name in keyof Service['method']]: Signature<Service['method'][Name], 'sent', 'received'>;
};

export type Init = MessageInitShape<DescMessage>;
/** A stream for a client-streaming method, else one message. */
export type Input = Message | AsyncIterable<Message>;

/** True for a method that streams only to report progress ahead of its one answer. */
export function reportsProgress(method: DescMethod): boolean {
  return method.methodKind === 'server_streaming' && method.output.field.progress?.message === ProgressSchema;
}

export function streamsAnswers(method: DescMethod): boolean {
  return method.methodKind === 'server_streaming' && !reportsProgress(method);
}

/** An implementation without its types, which `Implementation` has already checked. */
export class Handlers {
  constructor(private readonly implementation: object) {}

  async answer(method: DescMethod, input: Input, context: CallContext): Promise<Init> {
    return this.invoke<Promise<Init>>(method, input, context);
  }

  stream(method: DescMethod, request: Message, context: CallContext): AsyncIterable<Init> {
    return this.invoke(method, request, context);
  }

  private invoke<Result>(method: DescMethod, input: Input, context: CallContext): Result {
    return Reflect.apply(Reflect.get(this.implementation, method.localName), this.implementation, [input, context]);
  }
}
