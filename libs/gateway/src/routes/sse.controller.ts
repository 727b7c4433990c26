import { randomUUID } from 'node:crypto';
import { digestOf } from '@devtools/platform/call';
import { DevtoolsError } from '@devtools/platform/errors';
import { Controller, Get, HttpCode, Post, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Peer } from '../catalog/index.ts';
import { startEventStream, writeEvent } from '../http/event-stream.ts';
import { LastingConnections } from '../http/lasting-connections.ts';
import { readMessageBody } from '../http/message-body.ts';
import type { SignedInRequest } from '../http/sign-in.guard.ts';
import { SseMailboxes } from '../http/sse-mailboxes.ts';

/** The HTTP+SSE transport of revision 2024-11-05. */
@Controller()
export class SseController {
  constructor(
    private readonly connections: LastingConnections,
    private readonly mailboxes: SseMailboxes,
  ) {}

  @Get('sse')
  async open(@Req() { raw, peer }: SignedInRequest, @Res() reply: FastifyReply): Promise<void> {
    this.connections.requireRoomFor(peer);
    const response = reply.hijack().raw;
    const sessionId = randomUUID();
    const address = mailboxOf(peer, sessionId);
    const connection = this.connections.serve(
      raw,
      { ...peer, transport: 'sse' },
      {
        send: (text) => writeEvent(response, 'message', text),
        keepAlive: () => response.write(':\n\n'),
        end: () => {
          this.mailboxes.close(address);
          response.end();
        },
        unsentBytes: () => response.writableLength,
      },
    );
    response.on('error', () => {}).on('close', () => connection.close('The client has left.'));
    startEventStream(response);

    await this.mailboxes.open(address, (text) => connection.receive(text));
    // A path alone, since clients refuse an origin other than the one that they dialled.
    writeEvent(response, 'endpoint', `${new URL(`${peer.baseUrl}/messages`).pathname}?sessionId=${sessionId}`);
  }

  @Post('messages')
  @HttpCode(202)
  async post(@Req() { raw, peer }: SignedInRequest, @Query('sessionId') sessionId = ''): Promise<string> {
    if (await this.mailboxes.deliver(mailboxOf(peer, sessionId), await readMessageBody(raw))) return 'Accepted';
    throw new DevtoolsError('not_found', 'That stream has ended. Connect to /sse again.');
  }
}

/** Holds the caller, so that knowing another's session id is not enough to post to it. */
function mailboxOf({ caller }: Peer, sessionId: string): string {
  return digestOf(JSON.stringify([caller.id, sessionId]));
}
