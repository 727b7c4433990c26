import { once } from 'node:events';
import { DevtoolsError } from '@devtools/platform/errors';
import { Controller, Delete, Get, Put, Req, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { routeArrival } from '../http/route-arrival.ts';
import type { SignedInRequest } from '../http/sign-in.guard.ts';
import { type MemoryTarget, MemoryTransfers, type NamespaceFacts } from '../memory/index.ts';

const HEADERS = { 'content-type': 'application/x-ndjson; charset=utf-8', 'x-content-type-options': 'nosniff' };

// Strict, because a misspelt `owner` on a DELETE would erase the admin's own memory.
const querySchema = z.strictObject({ owner: z.string().min(1).optional(), authors: z.stringbool().optional() });

/** Whole namespaces as JSON Lines. The wildcard lets `@GROUP/NAME` keep its slash. */
@Controller('memory')
export class MemoryController {
  constructor(private readonly transfers: MemoryTransfers) {}

  @Get()
  list(@Req() request: SignedInRequest): Promise<NamespaceFacts[]> {
    return this.transfers.list({ peer: request.peer, trace: request.headers }, queryOf(request).owner);
  }

  @Get('*')
  async export(@Req() request: SignedInRequest, @Res() reply: FastifyReply): Promise<void> {
    const wanted = { ...targetOf(request), authors: queryOf(request).authors };
    await this.transfers.export(routeArrival(request, reply), wanted, async (chunks, signal) => {
      // The headers wait for the first chunk, so that a refusal still gets its own status.
      for await (const chunk of chunks) {
        if (!reply.raw.headersSent) reply.raw.writeHead(200, HEADERS);
        if (!reply.raw.write(chunk)) await once(reply.raw, 'drain', { signal });
      }
      if (!reply.raw.headersSent) reply.raw.writeHead(200, HEADERS);
      reply.raw.end();
    });
  }

  @Put('*')
  async import(@Req() request: SignedInRequest, @Res() reply: FastifyReply): Promise<void> {
    // A refusal must leave the connection open for its answer.
    const body = request.raw.iterator({ destroyOnReturn: false });
    await reply.send(await this.transfers.import(routeArrival(request, reply), targetOf(request), body));
  }

  @Delete('*')
  async purge(@Req() request: SignedInRequest, @Res() reply: FastifyReply): Promise<void> {
    await reply.send(await this.transfers.purge(routeArrival(request, reply), targetOf(request)));
  }
}

function targetOf(request: SignedInRequest): MemoryTarget {
  const { '*': namespace = '' } = request.params as Record<string, string>;
  if (!namespace.trim()) throw new DevtoolsError('invalid_argument', 'Name the namespace, as in /memory/default.');
  return { namespace, owner: queryOf(request).owner };
}

function queryOf({ query }: SignedInRequest): z.output<typeof querySchema> {
  const { data } = querySchema.safeParse({ ...(query as object) });
  if (data) return data;
  throw new DevtoolsError('invalid_argument', 'The query may hold only owner=CALLER_ID and authors=true.');
}
