import { DocumentsService } from '@devtools/contracts/documents';
import type { Settings } from '@devtools/platform/config';
import { ServiceDirectory } from '@devtools/platform/rpc';
import { SETTINGS } from '@devtools/platform/runtime';
import { openTicket } from '@devtools/platform/uploads';
import { Controller, Inject, Param, Put, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Peer } from '../catalog/index.ts';
import { Addresses } from '../core/index.ts';
import { routeArrival } from '../http/route-arrival.ts';
import { Open } from '../http/sign-in.guard.ts';
import { Pipeline } from '../pipeline/index.ts';

const UPLOAD_TIMEOUT_MS = 30 * 60_000;

/** Passes a file on to the documents service as it arrives. The signed address stands in for sign-in. */
@Controller('uploads')
export class UploadsController {
  constructor(
    private readonly pipeline: Pipeline,
    private readonly services: ServiceDirectory,
    private readonly addresses: Addresses,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Open()
  @Put(':ticket')
  async receive(
    @Param('ticket') ticket: string,
    @Req() { raw, headers }: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    // What is left of a refused body is not worth reading.
    reply.raw.setHeader('connection', 'close');
    const { id, fileName, caller } = openTicket(ticket, this.settings);
    const length = headers['content-length'];
    async function* messages(): AsyncGenerator<{ header?: object; chunk?: Buffer }> {
      yield { header: { name: fileName, uploadId: id, size: length === undefined ? undefined : Number(length) } };
      for await (const chunk of raw.iterator({ destroyOnReturn: false })) yield { chunk };
    }

    const peer: Peer = { caller, transport: 'http', baseUrl: this.addresses.baseUrlFor(headers.host) };
    const arrival = routeArrival({ peer, headers }, reply);
    const { size } = await this.pipeline.run(
      { ...arrival, method: 'uploads/put', names: ['create_upload'], timeoutMs: UPLOAD_TIMEOUT_MS },
      (context) => this.services.client(DocumentsService).put(messages(), context),
    );
    await reply.status(201).send({ source: `upload:${id}`, size });
  }
}
