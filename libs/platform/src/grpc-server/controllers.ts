import type { DescMethod } from '@bufbuild/protobuf';
import { Health, HealthCheckResponse_ServingStatus } from '@devtools/contracts/health';
import type { sendUnaryData } from '@grpc/grpc-js';
import { Controller, Inject, type Type } from '@nestjs/common';
import { GrpcMethod, GrpcStreamCall } from '@nestjs/microservices';
import { from, ignoreElements } from 'rxjs';
import type { Domain } from '../rpc/index.ts';
import { Handlers, type Init } from '../rpc/methods.ts';
import { LOG } from '../runtime/index.ts';
import type { Logger } from '../telemetry/index.ts';
import { CallServer, type DownloadCall, type UnaryCall, type UploadCall } from './call-server.ts';

@Controller()
export class HealthController {
  @GrpcMethod(Health.typeName, 'Check')
  check(): { status: HealthCheckResponse_ServingStatus } {
    return { status: HealthCheckResponse_ServingStatus.SERVING };
  }
}

/** A controller with a handler for each method of the service, so that none can be forgotten. */
export function controllerFor({ name, service, provider }: Domain, token?: string): Type {
  @Controller()
  class DomainController {
    readonly server: CallServer;

    constructor(@Inject(provider) implementation: object, @Inject(LOG) log: Logger) {
      this.server = new CallServer(new Handlers(implementation), { name, token, log });
    }
  }

  for (const method of service.methods) {
    const descriptor = { value: handlerFor(method) };
    const bind = method.methodKind === 'client_streaming' ? GrpcStreamCall : GrpcMethod;
    Object.defineProperty(DomainController.prototype, method.localName, descriptor);
    bind(service.typeName, method.name)(DomainController.prototype, method.localName, descriptor);
  }
  return DomainController;
}

function handlerFor(method: DescMethod): (this: { server: CallServer }, ...parameters: never[]) => unknown {
  switch (method.methodKind) {
    case 'unary':
      return function (_request: unknown, _metadata: unknown, call: UnaryCall) {
        return this.server.unary(method, call);
      };
    case 'server_streaming':
      return function (_request: unknown, _metadata: unknown, call: DownloadCall) {
        return from(this.server.download(method, call)).pipe(ignoreElements());
      };
    case 'client_streaming':
      return async function (call: UploadCall, respond: sendUnaryData<Init>) {
        respond(null, await this.server.upload(method, call));
      };
    case 'bidi_streaming':
      throw new Error(`${method.name}: methods that stream both ways are not supported.`);
  }
}
