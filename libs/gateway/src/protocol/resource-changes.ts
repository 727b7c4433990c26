import { EventEmitter } from 'node:events';
import type { Server } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Catalog, type Peer } from '../catalog/index.ts';
import type { Era } from './messages.ts';

const MOST_SUBSCRIPTIONS = 1000;

/** Tells subscribers that a resource has changed. Each replica's plugins report to that replica's clients. */
@Injectable()
export class ResourceChanges extends EventEmitter<{ changed: [uri: string] }> {
  /** False when no resource ever reports a change. */
  readonly offered: boolean;

  constructor({ resources }: Catalog) {
    super();
    this.setMaxListeners(0);
    this.offered = resources.some((resource) => resource.watch !== undefined);
    for (const resource of resources) resource.watch?.((uri = resource.uri) => this.emit('changed', uri));
  }

  /** In the stateless era the SDK keeps the subscriptions, and is told of every change. */
  serve(server: Server, era: Era, { transport }: Peer): void {
    if (!this.offered) return;
    const subscribed = new Set<string>();
    function forward(uri: string): void {
      if (era === 'modern' || subscribed.has(uri)) server.sendResourceUpdated({ uri }).catch(() => {});
    }
    server.setRequestHandler('resources/subscribe', ({ params }) => {
      if (subscribed.size >= MOST_SUBSCRIPTIONS)
        throw new Error(`A connection may hold ${MOST_SUBSCRIPTIONS} subscriptions.`);
      subscribed.add(params.uri);
      return {};
    });
    server.setRequestHandler('resources/unsubscribe', ({ params }) => {
      subscribed.delete(params.uri);
      return {};
    });
    // Over Streamable HTTP the server ends with its request, and the SDK's handler holds the streams that listen.
    if (transport === 'http') return;
    this.on('changed', forward);
    server.onclose = () => this.off('changed', forward);
  }
}
