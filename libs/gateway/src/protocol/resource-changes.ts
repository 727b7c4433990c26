import { EventEmitter } from 'node:events';
import type { Server } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Catalog, type Peer, Permissions } from '../catalog/index.ts';
import type { Era } from './messages.ts';

const MOST_SUBSCRIPTIONS = 1000;
const LONGEST_URI = 8192;

interface Listen {
  params?: { notifications?: { resourceSubscriptions?: unknown } };
}

/** Tells subscribers that a resource has changed. Each replica's plugins report to that replica's clients. */
@Injectable()
export class ResourceChanges extends EventEmitter<{ changed: [uri: string] }> {
  /** False when no resource ever reports a change. */
  readonly offered: boolean;

  constructor(
    private readonly catalog: Catalog,
    private readonly permissions: Permissions,
  ) {
    super();
    const { resources } = catalog;
    this.setMaxListeners(0);
    this.offered = resources.some((resource) => resource.watch !== undefined);
    for (const resource of resources) resource.watch?.((uri = resource.uri) => this.emit('changed', uri));
  }

  /** In the stateless era the SDK keeps the subscriptions, and is told of every change. */
  serve(server: Server, era: Era, peer: () => Peer): void {
    if (!this.offered) return;
    const subscribed = new Set<string>();
    const forward = (uri: string): void => {
      const isWanted = era === 'modern' || subscribed.has(uri);
      if (isWanted && this.mayWatch(peer(), uri)) server.sendResourceUpdated({ uri }).catch(() => {});
    };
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
    if (peer().transport === 'http') return;
    this.on('changed', forward);
    server.onclose = () => this.off('changed', forward);
  }

  /** Over Streamable HTTP the SDK tells all who listen, so what a peer may not read is taken out of its request. */
  dropDenied(message: unknown, peer: Peer): void {
    const wanted = (message as Listen | undefined)?.params?.notifications;
    if (!Array.isArray(wanted?.resourceSubscriptions)) return;
    wanted.resourceSubscriptions = wanted.resourceSubscriptions
      .slice(0, MOST_SUBSCRIPTIONS)
      .filter((uri) => typeof uri === 'string' && uri.length <= LONGEST_URI && this.mayWatch(peer, uri));
  }

  private mayWatch({ caller }: Peer, uri: string): boolean {
    const resource = this.catalog.resourceAt(uri)?.resource;
    return resource !== undefined && this.permissions.allows(caller, { names: [resource.name] });
  }
}
