import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { nestOptions, type Runtime } from '@devtools/platform/runtime';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { AccessRules } from '../access/index.ts';
import { Addresses } from '../core/index.ts';
import { Admission } from '../pipeline/index.ts';
import { FailureFilter } from './failure.filter.ts';
import { LastingConnections } from './lasting-connections.ts';
import { Reception } from './reception.ts';
import { StreamableHttp } from './streamable-http.ts';
import { WebSockets } from './websockets.ts';

export interface Listener {
  addresses: Addresses;
  port: number;
  /** Lets the calls in flight finish first. */
  close(): Promise<void>;
}

/** Probes address a pod by its IP. */
const ANY_HOST = new Set(['/healthz', '/readyz']);
/** Long enough for a busy client to be told to reconnect, and for the last answers to be written. */
const SETTLE_MS = 200;
/** Room for a signed upload address, and for a token with many groups. */
const LONGEST_HEADERS = 64 * 1024;

/** Starts the root module as one HTTP listener with every route. */
export async function listen(root: DynamicModule, { settings, log }: Runtime): Promise<Listener> {
  const adapter = new FastifyAdapter({
    http: { maxHeaderSize: LONGEST_HEADERS },
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: LONGEST_HEADERS },
    forceCloseConnections: true,
    return503OnClosing: false,
    skipMiddie: true,
  });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, {
    ...nestOptions(log),
    bodyParser: false,
  });
  const reception = app.get(Reception);
  const failures = app.get(FailureFilter);
  const webSockets = app.get(WebSockets);
  const addresses = app.get(Addresses);
  let draining = false;

  const fastify = adapter.getInstance();
  // Each route reads `request.raw` itself, after sign-in and as a stream where it is large.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', (_request, _payload, done) => done(null));
  fastify.decorateRequest('peer');
  fastify.addHook('onRequest', (request, reply, next) => {
    if (draining) reply.raw.setHeader('connection', 'close');
    try {
      if (!ANY_HOST.has(request.url)) reception.requireOwnSite(request.raw);
    } catch (error) {
      return failures.send(error, request, reply);
    }
    if (isLookingForConsole(request.raw, addresses)) return void reply.redirect(`${addresses.prefix}/`);
    next();
  });
  fastify.server.on('upgrade', (request, socket, head) => void webSockets.upgrade(request, socket, head));
  for (const event of addresses.prefix ? ['request', 'upgrade'] : []) {
    fastify.server.prependListener(event, (request: IncomingMessage) => {
      request.url = addresses.withoutPrefix(request.url ?? '');
    });
  }

  await app.listen({ host: settings.MCP_SERVER_HOST, port: settings.MCP_SERVER_PORT });
  const { port } = fastify.server.address() as AddressInfo;
  addresses.listeningOn(port);
  app.get(AccessRules).follow();

  return {
    addresses,
    port,
    async close() {
      draining = true;
      await sleep(SETTLE_MS);
      fastify.server.close();
      app.get(LastingConnections).refuseRequests();
      await app.get(Admission).idle();
      await sleep(SETTLE_MS);
      app.get(LastingConnections).closeAll();
      await app.get(StreamableHttp).close();
      await app.close();
    },
  };
}

/** A person who opens the address that they were given: the endpoint's, or the base URL without its final slash. */
function isLookingForConsole({ method, headers, url = '' }: IncomingMessage, addresses: Addresses): boolean {
  if (method !== 'GET' || !headers.accept?.startsWith('text/html')) return false;
  const [path = ''] = url.split('?');
  return path !== '/' && (path === addresses.prefix || addresses.endpointPaths.includes(path));
}
