import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { type NetworkPeer, Reception } from './reception.ts';

/** A request on a route that is not marked `@Open()`. */
export interface SignedInRequest extends FastifyRequest {
  peer: NetworkPeer;
}

const openHandlers = new WeakSet<object>();

/** Opens a route to callers with no token. Every other route is closed. */
export function Open(): MethodDecorator {
  return (_target, _name, descriptor) => {
    openHandlers.add(Object(descriptor.value));
  };
}

@Injectable()
export class SignInGuard implements CanActivate {
  constructor(private readonly reception: Reception) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (openHandlers.has(context.getHandler())) return true;
    const request = context.getArgByIndex<SignedInRequest>(0);
    request.peer = await this.reception.identify(request.raw, 'http');
    return true;
  }
}
