import { type EventEmitter, once } from 'node:events';
import type { DescMethod, Message } from '@bufbuild/protobuf';
import type { ServerReadableStream, ServerUnaryCall, ServerWritableStream } from '@grpc/grpc-js';
import { RpcException } from '@nestjs/microservices';
import { abortReason, type CallContext } from '../call/index.ts';
import { DevtoolsError } from '../errors/index.ts';
import { readContextHeaders, requireInternalToken, toStatus, untilEndMarker } from '../grpc-wire/index.ts';
import { type Handlers, type Init, reportsProgress } from '../rpc/methods.ts';
import { durationHistogram, inSpan, type Logger, secondsSince } from '../telemetry/index.ts';

export type UnaryCall = ServerUnaryCall<Message, Init>;
export type UploadCall = ServerReadableStream<Message, Init>;
export type DownloadCall = ServerWritableStream<Message, Init>;

const recordDuration = durationHistogram('rpc.server.call.duration', 'gRPC calls, as the service sees them.');

/** Runs gRPC calls on an implementation: the token, the call's context, cancellation, telemetry and errors. */
export class CallServer {
  constructor(
    private readonly handlers: Handlers,
    private readonly options: { name: string; token?: string; log: Logger },
  ) {}

  unary(method: DescMethod, call: UnaryCall): Promise<Init> {
    return this.serve(method, call, (context) => this.handlers.answer(method, call.request, context));
  }

  upload(method: DescMethod, call: UploadCall): Promise<Init> {
    const requests = untilEndMarker(call.iterator({ destroyOnReturn: false }));
    return this.serve(method, call, (context) => this.handlers.answer(method, requests, context));
  }

  /** Writes to the call itself, since an Observable cannot be told to wait for a slow reader. */
  download(method: DescMethod, call: DownloadCall): Promise<void> {
    return this.serve(method, call, async (context) => {
      if (reportsProgress(method)) {
        const reporting: CallContext = {
          ...context,
          progress: (progress) => call.writable && call.write({ progress }),
        };
        call.write(await this.handlers.answer(method, call.request, reporting));
        return;
      }
      for await (const message of this.handlers.stream(method, call.request, context)) {
        context.signal.throwIfAborted();
        if (!call.write(message)) await once(call, 'drain', { signal: context.signal });
      }
    });
  }

  private async serve<T>(
    method: DescMethod,
    call: Pick<UnaryCall, 'cancelled' | 'metadata' | 'getDeadline'> & EventEmitter,
    work: (context: CallContext) => Promise<T>,
  ): Promise<T> {
    const start = performance.now();
    const controller = new AbortController();
    function cancel(): void {
      controller.abort();
    }
    if (call.cancelled) cancel();
    call.on('cancelled', cancel);

    let context: CallContext | undefined;
    let outcome = 'ok';
    try {
      requireInternalToken(call.metadata, this.options.token);
      const deadline = Number(call.getDeadline());
      const started = (context = {
        ...readContextHeaders(call.metadata),
        signal: controller.signal,
        deadline,
        progress() {},
      });
      const name = `${method.parent.typeName}/${method.name}`;
      const attributes = { 'rpc.system.name': 'grpc', 'rpc.method': name };
      return await inSpan({ name, kind: 'server', attributes, remoteParent: call.metadata.getMap() }, () =>
        work(started),
      );
    } catch (error) {
      const failure = controller.signal.aborted ? abortReason(controller.signal) : this.explain(error, context);
      outcome = failure.code;
      throw new RpcException(toStatus(failure));
    } finally {
      // The event also fires after a success.
      call.off('cancelled', cancel);
      recordDuration(secondsSince(start), { service: this.options.name, method: method.name, outcome });
    }
  }

  private explain(error: unknown, context?: CallContext): DevtoolsError {
    if (error instanceof DevtoolsError && error.code !== 'internal') return error;
    this.options.log.error({ err: error, trace_id: context?.traceId }, 'A call failed unexpectedly');
    return new DevtoolsError('internal', `The ${this.options.name} service failed unexpectedly.`);
  }
}
