import { All, Controller, Req, Res, type Type } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { SignedInRequest } from '../http/sign-in.guard.ts';
import { StreamableHttp } from '../http/streamable-http.ts';

/** A function, since the paths are a setting. */
export function mcpController(paths: readonly [string, ...string[]]): Type {
  // Leads the commands to the other routes. It is relative, so that it holds beneath any proxy's prefix.
  const linkToRoot = `<./${'../'.repeat(paths[0].split('/').length - 2)}>; rel="index"`;

  @Controller()
  class McpController {
    constructor(private readonly transport: StreamableHttp) {}

    @All([...paths])
    async serve(@Req() request: SignedInRequest, @Res() reply: FastifyReply): Promise<void> {
      if (request.method === 'GET') reply.raw.setHeader('link', linkToRoot);
      await this.transport.serve(request.raw, reply.raw, request.peer);
      reply.hijack();
    }
  }
  return McpController;
}
