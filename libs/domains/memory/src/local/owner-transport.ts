import type { Socket } from 'node:net';
import { type DescMethod, isMessage, type Message } from '@bufbuild/protobuf';
import type { CallContext } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { hasCode } from '@devtools/platform/errors';
import { GrpcTransport } from '@devtools/platform/grpc-client';
import type { Transport } from '@devtools/platform/rpc';
import { prepareFolder, socketsOf } from './folder.ts';
import { reachOwner } from './reach-owner.ts';

const ATTEMPTS = 3;

interface Link {
  presence: Socket;
  rpc: GrpcTransport;
}

/** Carries calls to the process that owns the embedded memory, whichever that is by now. */
export class OwnerTransport implements Transport {
  private linking?: Promise<Link>;
  private readonly closing = new AbortController();

  constructor(private readonly settings: Settings) {}

  /** A call that the owner died under goes to its successor: every write can be repeated safely. */
  async answer(method: DescMethod, input: Message | AsyncIterable<Message>, context: CallContext): Promise<Message> {
    for (let attempt = 1; ; attempt++) {
      const linking = this.link();
      const { rpc } = await linking;
      try {
        return await rpc.answer(method, input, context);
      } catch (error) {
        if (!hasCode(error, 'unavailable')) throw error;
        await this.drop(linking);
        if (attempt === ATTEMPTS || !isMessage(input)) throw error;
      }
    }
  }

  async *stream(method: DescMethod, request: Message, context: CallContext): AsyncIterable<Message> {
    const { rpc } = await this.link();
    yield* rpc.stream(method, request, context);
  }

  async close(): Promise<void> {
    this.closing.abort();
    // Not awaited: an owner that is still starting must not keep the gateway from stopping.
    if (this.linking) void this.drop(this.linking);
  }

  private link(): Promise<Link> {
    if (this.linking) return this.linking;
    const linking = (this.linking = this.open());
    void linking.then(
      ({ presence }) => presence.once('close', () => void this.drop(linking)),
      () => this.drop(linking),
    );
    return linking;
  }

  private async open(): Promise<Link> {
    const folder = prepareFolder(this.settings);
    const presence = await reachOwner(folder, this.closing.signal);
    return { presence, rpc: new GrpcTransport({ name: 'memory', address: `unix:${socketsOf(folder).rpc}` }) };
  }

  private async drop(linking: Promise<Link>): Promise<void> {
    if (this.linking !== linking) return;
    this.linking = undefined;
    const link = await linking.catch(() => undefined);
    link?.presence.destroy();
    await link?.rpc.close();
  }
}
