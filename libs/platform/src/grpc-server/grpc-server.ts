import { Health } from '@devtools/contracts/health';
import { NestFactory } from '@nestjs/core';
import { type GrpcOptions, Transport } from '@nestjs/microservices';
import { DevtoolsError, messageOf } from '../errors/index.ts';
import { CHANNEL_LIMITS, serviceDefinition } from '../grpc-wire/index.ts';
import { type Domain, hostModule } from '../rpc/domain.ts';
import { DRAIN_MS, nestOptions, type Runtime } from '../runtime/index.ts';
import { controllerFor, HealthController } from './controllers.ts';

export interface GrpcServer {
  /** Lets calls in flight finish, then shuts the domain down. */
  close(): Promise<void>;
}

/** A client looks for new pods only when a connection ends. Calls in flight carry on to their end. */
const CONNECTION_AGE_MS = 15_000;

export async function startGrpcServer(
  domain: Domain,
  runtime: Runtime,
  { address, token }: { address: string; token?: string },
): Promise<GrpcServer> {
  const services = [domain.service, Health];
  const root = hostModule(domain, runtime, [controllerFor(domain, token), HealthController]);
  const app = await NestFactory.createMicroservice<GrpcOptions>(root, {
    ...nestOptions(runtime.log),
    transport: Transport.GRPC,
    options: {
      url: address,
      package: services.map(({ file }) => file.proto.package),
      packageDefinition: Object.fromEntries(services.map((service) => [service.typeName, serviceDefinition(service)])),
      // Nest loads this module even when it has no .proto file to read, and the real one is not bundled.
      protoLoader: 'node:os',
      channelOptions: { ...CHANNEL_LIMITS, 'grpc.max_connection_age_ms': CONNECTION_AGE_MS },
      gracefulShutdown: true,
      gracePeriod: DRAIN_MS,
    },
  });
  await app.init();
  await app.listen().catch((cause: unknown) => {
    throw new DevtoolsError('failed_precondition', `Cannot listen on ${address}: ${messageOf(cause)}`, { cause });
  });
  return { close: () => app.close() };
}
