import type { DescService } from '@bufbuild/protobuf';
import type { OnApplicationShutdown } from '@nestjs/common';
import { DevtoolsError } from '../errors/index.ts';
import { createClient, lazyTransport, type Transport } from './client.ts';
import type { Client } from './methods.ts';

export interface Backend {
  name: string;
  service: DescService;
  transport: Transport;
}

/** The services that this gateway has, however each is reached. */
export class ServiceDirectory implements OnApplicationShutdown {
  constructor(readonly backends: readonly Backend[]) {}

  has(service: DescService): boolean {
    return this.backends.some((backend) => backend.service === service);
  }

  /** Every call to a service that is off fails, and says so. */
  client<Service extends DescService>(service: Service): Client<Service> {
    const backend = this.backends.find((candidate) => candidate.service === service);
    return createClient(service, backend?.transport ?? lazyTransport(() => Promise.reject(serviceOff(service))));
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.backends.map(({ transport }) => transport.close()));
  }
}

function serviceOff(service: DescService): DevtoolsError {
  const name = service.name.replace(/Service$/, '');
  return new DevtoolsError(
    'failed_precondition',
    `The ${name.toLowerCase()} service is off here. The operator can turn it on with DEVTOOLS_${name.toUpperCase()}_ADDR.`,
  );
}
