import { Controller, Get, Req } from '@nestjs/common';
import { ToolLister } from '../catalog/index.ts';
import { Open, type SignedInRequest } from '../http/sign-in.guard.ts';
import { ServerFactory } from '../protocol/index.ts';
import { type Check, StatusReporter } from '../status/index.ts';

/** What the gateway says of itself. */
@Controller()
export class AboutController {
  constructor(
    private readonly factory: ServerFactory,
    private readonly lister: ToolLister,
    private readonly reporter: StatusReporter,
  ) {}

  /** Ready whenever it listens: one bad back end must not take the other tools out of service. */
  @Open()
  @Get(['healthz', 'readyz'])
  health(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('doc')
  doc(@Req() { peer }: SignedInRequest): object {
    const { serverInfo, capabilities } = this.factory;
    return {
      serverInfo,
      capabilities,
      tools: this.lister.list(peer),
      toolsets: this.lister.toolsets(peer),
      caller: peer.caller,
    };
  }

  @Get('status')
  status(@Req() { peer }: SignedInRequest): Promise<Check[]> {
    return this.reporter.report(peer.caller);
  }
}
