import { DevtoolsError } from '@devtools/platform/errors';
import { REDIS, type Redis } from '@devtools/platform/state';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';

const PREFIX = 'devtools:sse:';
/** A subscriber only listens, so it would never learn that its connection has gone silent. */
const PING_MS = 3000;

/** Brings a posted message to the replica that holds its stream: directly if that is this one, else through Redis. */
@Injectable()
export class SseMailboxes implements OnApplicationShutdown {
  private readonly local = new Map<string, (text: string) => void>();
  private subscriber?: Redis;
  private pings?: NodeJS.Timeout;

  constructor(@Inject(REDIS) private readonly redis: Redis | undefined) {}

  async open(address: string, receive: (text: string) => void): Promise<void> {
    this.local.set(PREFIX + address, receive);
    // With Redis down the stream still serves messages that reach this replica.
    await this.subscribe(PREFIX + address).catch(() => {});
  }

  close(address: string): void {
    this.local.delete(PREFIX + address);
    this.subscriber?.unsubscribe(PREFIX + address).catch(() => {});
  }

  /** False when no replica holds the stream. */
  async deliver(address: string, text: string): Promise<boolean> {
    const receive = this.local.get(PREFIX + address);
    receive?.(text);
    if (receive || !this.redis) return receive !== undefined;
    try {
      return (await this.redis.publish(PREFIX + address, text)) > 0;
    } catch (cause) {
      throw new DevtoolsError(
        'unavailable',
        'The replica that holds this stream cannot be reached while Redis is down.',
        { cause },
      );
    }
  }

  onApplicationShutdown(): void {
    clearInterval(this.pings);
    this.subscriber?.disconnect();
  }

  private async subscribe(channel: string): Promise<void> {
    if (!this.redis) return;
    this.subscriber ??= this.createSubscriber(this.redis);
    await this.subscriber.subscribe(channel);
  }

  private createSubscriber(redis: Redis): Redis {
    const subscriber = redis.duplicate({ enableOfflineQueue: true, autoResubscribe: false, commandTimeout: 1000 });
    this.pings = setInterval(() => subscriber.status === 'ready' && void subscriber.ping().catch(() => {}), PING_MS);
    return subscriber
      .on('error', () => {})
      .on('message', (channel: string, text: string) => this.local.get(channel)?.(text))
      .on('ready', () => {
        if (this.local.size > 0) subscriber.subscribe(...this.local.keys()).catch(() => {});
      });
  }
}
