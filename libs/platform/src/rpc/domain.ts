import type { DescService } from '@bufbuild/protobuf';
import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { type Runtime, RuntimeModule } from '../runtime/index.ts';
import type { Implementation } from './methods.ts';

/** A Nest module, and the provider that it exports to implement a service. */
export interface Domain<Service extends DescService = DescService> {
  name: string;
  service: Service;
  module: Type | DynamicModule;
  provider: Type<object>;
}

export function defineDomain<Service extends DescService>(
  domain: Domain<Service> & { provider: Type<Implementation<Service>> },
): Domain<Service> {
  return domain;
}

@Module({})
class DomainHostModule {}

/** The root under which a domain runs in both shapes, so that its life cycle hooks behave the same in each. */
export function hostModule(domain: Domain, runtime: Runtime, controllers: Type[] = []): DynamicModule {
  return { module: DomainHostModule, imports: [RuntimeModule.forRoot(runtime), domain.module], controllers };
}
