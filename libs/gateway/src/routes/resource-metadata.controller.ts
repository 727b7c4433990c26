import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { SETTINGS } from '@devtools/platform/runtime';
import { Controller, Get, Headers, Inject, Param } from '@nestjs/common';
import { advertisedScopes } from '../access/index.ts';
import { Addresses } from '../core/index.ts';
import { Open } from '../http/sign-in.guard.ts';

/** RFC 9728: tells a client where to sign in. */
@Controller('.well-known/oauth-protected-resource')
export class ResourceMetadataController {
  constructor(
    private readonly addresses: Addresses,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Open()
  @Get(['', '*'])
  metadata(@Headers('host') host: string, @Param('*') rest?: string): object {
    const path = rest ? this.addresses.withoutPrefix(`/${rest}`) : this.addresses.endpointPaths[0];
    const { OAUTH_ISSUER: issuer, MCP_SERVER_NAME: name } = this.settings;
    if (!issuer || !this.addresses.resourcePaths.includes(path))
      throw new DevtoolsError('not_found', 'No OAuth resource is served there.');
    const scopes = advertisedScopes(this.settings);
    return {
      resource: this.addresses.baseUrlFor(host) + path,
      resource_name: name,
      authorization_servers: [issuer],
      bearer_methods_supported: ['header'],
      scopes_supported: scopes.length > 0 ? scopes : undefined,
    };
  }
}
