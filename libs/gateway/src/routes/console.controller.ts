import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { lazy, SETTINGS } from '@devtools/platform/runtime';
import { Controller, Get, Header, Headers, Inject, Param, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Authenticator } from '../access/index.ts';
import { Addresses } from '../core/index.ts';
import { type ConsoleFile, PAGE, readConsoleFiles } from '../http/console-files.ts';
import { Open } from '../http/sign-in.guard.ts';

/** The console's files, and what it must know to sign in. All else that it shows, it asks for as its user. */
@Controller()
export class ConsoleController {
  private readonly files: () => Promise<Map<string, ConsoleFile>>;

  constructor(
    private readonly addresses: Addresses,
    private readonly authenticator: Authenticator,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.files = lazy(() => readConsoleFiles(settings.OAUTH_ISSUER));
  }

  @Open()
  @Get(['', 'assets/:name'])
  async file(@Req() request: FastifyRequest, @Res() reply: FastifyReply, @Param('name') name = PAGE): Promise<void> {
    const file = (await this.files()).get(name);
    if (!file) throw new DevtoolsError('not_found', 'The console has no such file. Load the page again.');
    reply.headers(file.headers);
    if (!request.headers['accept-encoding']?.includes('gzip')) await reply.send(file.plain);
    else await reply.header('content-encoding', 'gzip').send(file.gzipped);
  }

  @Open()
  @Get('console.json')
  @Header('cache-control', 'no-store')
  site(@Headers('host') host: string): object {
    const {
      MCP_SERVER_NAME: name,
      OAUTH_ISSUER: issuer,
      OAUTH_CLIENT_ID: clientId,
      OAUTH_SCOPES: scopes,
    } = this.settings;
    const [endpointPath] = this.addresses.endpointPaths;
    return {
      name,
      endpoint: this.addresses.baseUrlFor(host) + endpointPath,
      endpointPath,
      needsSignIn: this.authenticator.required,
      oidc: issuer ? { issuer, clientId, scopes } : undefined,
    };
  }
}
