import { AccessRules } from '@devtools/gateway/access';
import { claimStdout, serveOnStdio } from '@devtools/gateway/stdio';
import type { Settings } from '@devtools/platform/config';
import { exitOnSignal } from '@devtools/platform/runtime';
import { startLocalGateway } from './local-gateway.ts';

export async function serveStdio(settings: Settings): Promise<void> {
  const write = claimStdout();
  const { app, close } = await startLocalGateway(settings);
  app.get(AccessRules).follow();
  const server = serveOnStdio(app, write);

  async function shutDown(): Promise<void> {
    await server.drain();
    await close();
  }
  exitOnSignal(shutDown);
  await server.ended;
  await shutDown();
  process.exit(0);
}
