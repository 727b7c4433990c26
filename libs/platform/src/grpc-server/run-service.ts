import { isLoopbackHost, loadSettings, type Settings } from '../config/index.ts';
import { DevtoolsError } from '../errors/index.ts';
import type { Domain } from '../rpc/index.ts';
import { exitOnSignal, runMain, startRuntime } from '../runtime/index.ts';
import { startGrpcServer } from './grpc-server.ts';

/** The whole of a service's `main.ts`. */
export function runService(domain: Domain): void {
  runMain(async () => serveDomain(domain, await loadSettings()));
}

/** Serves the domain at `GRPC_ADDR` until the process is told to stop. */
export async function serveDomain(domain: Domain, settings: Settings): Promise<void> {
  const { GRPC_ADDR: address, DEVTOOLS_INTERNAL_TOKEN: token } = settings;
  const host = address.startsWith('unix:') ? '127.0.0.1' : address.replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
  if (!token && !isLoopbackHost(host)) {
    throw new DevtoolsError(
      'failed_precondition',
      'DEVTOOLS_INTERNAL_TOKEN: a service that listens beyond loopback needs one, or anyone could pose as any caller',
    );
  }
  const runtime = await startRuntime(domain.name, settings, host);
  const server = await startGrpcServer(domain, runtime, { address, token });
  exitOnSignal(async () => {
    await server.close();
    await runtime.stop();
  });
  runtime.log.info({ address }, 'Listening');
}
