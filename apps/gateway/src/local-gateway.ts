import type { Settings } from '@devtools/platform/config';
import { nestOptions, startRuntime } from '@devtools/platform/runtime';
import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { RootModule } from './root.module.ts';

interface LocalGateway {
  app: INestApplicationContext;
  close: () => Promise<void>;
}

/** Starts the gateway with no listener, for stdio or a command. */
export async function startLocalGateway(settings: Settings): Promise<LocalGateway> {
  const runtime = await startRuntime('gateway', settings, settings.MCP_SERVER_HOST);
  const app = await NestFactory.createApplicationContext(RootModule.forRuntime(runtime), nestOptions(runtime.log));
  return {
    app,
    async close() {
      await app.close();
      await runtime.stop();
    },
  };
}
