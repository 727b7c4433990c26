import { create } from '@bufbuild/protobuf';
import { NestFactory } from '@nestjs/core';
import { untilAborted } from '../call/index.ts';
import { nestOptions, type Runtime } from '../runtime/index.ts';
import { completeEach, type Transport } from './client.ts';
import { type Domain, hostModule } from './domain.ts';
import { Handlers } from './methods.ts';

/** Starts a domain inside this process. */
export async function hostInProcess(domain: Domain, runtime: Runtime): Promise<Transport> {
  const app = await NestFactory.createApplicationContext(hostModule(domain, runtime), nestOptions(runtime.log));
  const handlers = new Handlers(app.get(domain.provider));
  return {
    answer: async (method, input, context) =>
      create(method.output, await untilAborted(handlers.answer(method, input, context), context.signal)),
    stream: (method, request, context) => completeEach(method.output, handlers.stream(method, request, context)),
    close: () => app.close(),
  };
}
