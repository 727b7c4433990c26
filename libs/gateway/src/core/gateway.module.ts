import type { Settings } from '@devtools/platform/config';
import { SETTINGS } from '@devtools/platform/runtime';
import { StateModule } from '@devtools/platform/state';
import { Module } from '@nestjs/common';
import { AccessRules, Authenticator } from '../access/index.ts';
import { Catalog, Permissions, ToolLister } from '../catalog/index.ts';
import { Admission, AuditLog, Pipeline } from '../pipeline/index.ts';
import { Offerings, RequestStateSigner, ResourceChanges, ServerFactory } from '../protocol/index.ts';
import { StatusReporter } from '../status/index.ts';
import { Addresses } from './addresses.ts';

const providers = [
  AccessRules,
  Addresses,
  Admission,
  AuditLog,
  Catalog,
  Offerings,
  Permissions,
  Pipeline,
  RequestStateSigner,
  ResourceChanges,
  ServerFactory,
  StatusReporter,
  ToolLister,
  {
    provide: Authenticator,
    inject: [SETTINGS, AccessRules, Addresses],
    useFactory: (settings: Settings, rules: AccessRules, addresses: Addresses) =>
      new Authenticator(settings, rules, () => addresses.resourcePaths.map((path) => addresses.baseUrl + path)),
  },
];

/** Everything but the transports. The root module supplies `ServiceDirectory` and `CONTRIBUTIONS`. */
@Module({ imports: [StateModule], providers, exports: [StateModule, ...providers] })
export class GatewayModule {}
