import { Readable, type Writable } from 'node:stream';
import { type DescMethod, isMessage, type Message } from '@bufbuild/protobuf';
import { ProgressSchema } from '@devtools/contracts/common';
import {
  type CallOptions,
  type ChannelOptions,
  Client,
  type ClientWritableStream,
  credentials,
  type Metadata,
  type requestCallback,
  type ServiceError,
} from '@grpc/grpc-js';
import { abortReason, type CallContext } from '../call/index.ts';
import { DevtoolsError } from '../errors/index.ts';
import { CHANNEL_LIMITS, contextHeaders, fromStatus, methodDefinition, withEndMarker } from '../grpc-wire/index.ts';
import type { Transport } from '../rpc/index.ts';
import { type Input, reportsProgress } from '../rpc/methods.ts';
import { durationHistogram, inSpan, secondsSince } from '../telemetry/index.ts';

export interface GrpcTarget {
  /** The domain's name, for errors and metrics. */
  name: string;
  address: string;
  token?: string;
}

const CHANNEL: ChannelOptions = {
  ...CHANNEL_LIMITS,
  'grpc.enable_http_proxy': 0,
  'grpc.service_config': JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }),
  'grpc.service_config_disable_resolution': 1,
  // Servers retire their connections regularly, and each time this channel looks for new pods.
  'grpc.dns_min_time_between_resolutions_ms': 1000,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.max_reconnect_backoff_ms': 1000,
  'grpc.use_local_subchannel_pool': 1,
};

/**
 * A node that vanishes closes no connection, so the channel is replaced this often. Keepalive pings cannot serve:
 * Node fails to send one on a connection that the server has retired, and grpc-js then drops its calls in flight.
 */
const CHANNEL_LIFETIME_MS = 30_000;

/** Lets the caller's own deadline fire first, since its message says more. */
const DEADLINE_SLACK_MS = 50;

const recordDuration = durationHistogram('rpc.client.call.duration', 'gRPC calls, as the gateway sees them.');

export class GrpcTransport implements Transport {
  private current?: { client: Client; expires: number };
  /** Closed one lifetime later, when none of its calls is still waiting for a connection. */
  private previous?: Client;

  constructor(private readonly target: GrpcTarget) {}

  private get client(): Client {
    if (!this.current || performance.now() > this.current.expires) {
      this.previous?.close();
      this.previous = this.current?.client;
      const client = new Client(this.target.address, credentials.createInsecure(), CHANNEL);
      this.current = { client, expires: performance.now() + CHANNEL_LIFETIME_MS };
    }
    return this.current.client;
  }

  answer(method: DescMethod, input: Input, context: CallContext): Promise<Message> {
    const name = `${method.parent.typeName}/${method.name}`;
    return inSpan({ name, kind: 'client', attributes: { 'rpc.system.name': 'grpc', 'rpc.method': name } }, async () => {
      const start = performance.now();
      let outcome = 'ok';
      try {
        if (reportsProgress(method) && isMessage(input)) return await this.followProgress(method, input, context);
        return await this.awaitAnswer(method, input, context);
      } catch (error) {
        outcome = error instanceof DevtoolsError ? error.code : 'internal';
        throw error;
      } finally {
        recordDuration(secondsSince(start), { service: this.target.name, method: method.name, outcome });
      }
    });
  }

  async *stream(method: DescMethod, request: Message, context: CallContext): AsyncIterable<Message> {
    const { path, requestSerialize, responseDeserialize } = methodDefinition(method);
    const call = this.client.makeServerStreamRequest(
      path,
      requestSerialize,
      responseDeserialize,
      request,
      ...this.envelope(context),
    );
    const stopFollowing = cancelOnAbort(call, context.signal);
    // A call that is given up reports so after its reader has left.
    call.on('error', () => {});
    try {
      yield* call;
    } catch (error) {
      throw this.explain(error as ServiceError, context);
    } finally {
      stopFollowing();
      call.cancel();
    }
  }

  async close(): Promise<void> {
    this.previous?.close();
    this.current?.client.close();
  }

  private awaitAnswer(method: DescMethod, input: Input, context: CallContext): Promise<Message> {
    const { path, requestSerialize: encode, responseDeserialize: decode } = methodDefinition(method);
    return new Promise((resolve, reject) => {
      const settle: requestCallback<Message> = (error, response) => {
        stopFollowing();
        if (error) reject(this.explain(error, context));
        else if (response) resolve(response);
      };
      const call = isMessage(input)
        ? this.client.makeUnaryRequest(path, encode, decode, input, ...this.envelope(context), settle)
        : feed(
            this.client.makeClientStreamRequest(path, encode, decode, ...this.envelope(context), settle),
            withEndMarker(method.input, input),
            reject,
          );
      const stopFollowing = cancelOnAbort(call, context.signal);
    });
  }

  private async followProgress(method: DescMethod, request: Message, context: CallContext): Promise<Message> {
    let answer: Message | undefined;
    for await (const message of this.stream(method, request, context)) {
      const update = 'progress' in message ? message.progress : undefined;
      if (!isMessage(update, ProgressSchema)) answer = message;
      else context.progress({ progress: update.progress, total: update.total, message: update.message });
    }
    if (!answer) throw new DevtoolsError('internal', `${method.name} ended without an answer.`);
    return answer;
  }

  private envelope(context: CallContext): [Metadata, CallOptions] {
    return [contextHeaders(context, this.target.token), { deadline: context.deadline + DEADLINE_SLACK_MS }];
  }

  private explain(error: ServiceError, { signal }: CallContext): DevtoolsError {
    return signal.aborted ? abortReason(signal) : fromStatus(error, this.target.name);
  }
}

function cancelOnAbort(call: { cancel(): void }, signal: AbortSignal): () => void {
  function cancel(): void {
    call.cancel();
  }
  if (signal.aborted) cancel();
  else signal.addEventListener('abort', cancel);
  return () => signal.removeEventListener('abort', cancel);
}

function feed(
  call: ClientWritableStream<Message>,
  requests: AsyncIterable<Message>,
  onFailure: (error: Error) => void,
): ClientWritableStream<Message> {
  const source = Readable.from(requests, { highWaterMark: 1 });
  source.on('error', (error) => {
    onFailure(error);
    call.cancel();
  });
  call.on('status', () => source.destroy()).on('error', () => {});
  source.pipe<Writable>(call);
  return call;
}
