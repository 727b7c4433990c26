import type { Settings } from '@devtools/platform/config';
import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { Addresses, GatewayModule } from '../core/index.ts';
import { MemoryTransfers } from '../memory/index.ts';
import { AboutController } from '../routes/about.controller.ts';
import { ConsoleController } from '../routes/console.controller.ts';
import { mcpController } from '../routes/mcp.controller.ts';
import { MemoryController } from '../routes/memory.controller.ts';
import { ResourceMetadataController } from '../routes/resource-metadata.controller.ts';
import { SseController } from '../routes/sse.controller.ts';
import { UploadsController } from '../routes/uploads.controller.ts';
import { FailureFilter } from './failure.filter.ts';
import { LastingConnections } from './lasting-connections.ts';
import { Reception } from './reception.ts';
import { SignInGuard } from './sign-in.guard.ts';
import { SseMailboxes } from './sse-mailboxes.ts';
import { StreamableHttp } from './streamable-http.ts';
import { WebSockets } from './websockets.ts';

@Module({
  imports: [GatewayModule],
  controllers: [
    AboutController,
    ConsoleController,
    MemoryController,
    ResourceMetadataController,
    SseController,
    UploadsController,
  ],
  providers: [
    FailureFilter,
    LastingConnections,
    MemoryTransfers,
    Reception,
    SseMailboxes,
    StreamableHttp,
    WebSockets,
    { provide: APP_FILTER, useExisting: FailureFilter },
    { provide: APP_GUARD, useClass: SignInGuard },
  ],
})
export class HttpRoutesModule {
  static forSettings(settings: Settings): DynamicModule {
    return { module: HttpRoutesModule, controllers: [mcpController(Addresses.endpointPathsOf(settings))] };
  }
}
