import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Peer } from '../catalog/index.ts';
import type { Arrival } from '../pipeline/index.ts';

/** A route's request as the pipeline takes it. Its signal aborts if the client leaves before the answer is whole. */
export function routeArrival(
  { peer, headers }: Pick<FastifyRequest, 'headers'> & { peer: Peer },
  reply: FastifyReply,
): Arrival {
  const leaving = new AbortController();
  reply.raw.once('close', () => reply.raw.writableEnded || leaving.abort());
  return { peer, trace: headers, signal: leaving.signal };
}
