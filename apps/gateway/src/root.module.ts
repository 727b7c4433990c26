import { type CatalogEntry, CONTRIBUTIONS, type Contributions } from '@devtools/gateway/catalog';
import { GatewayModule } from '@devtools/gateway/core';
import { PluginHost } from '@devtools/gateway/plugin-host';
import { ServiceDirectory } from '@devtools/platform/rpc';
import { type Runtime, RuntimeModule } from '@devtools/platform/runtime';
import { BUILTIN_PLUGINS } from '@devtools/plugins';
import { BUILTIN_TOOLS, type ToolDependencies } from '@devtools/tools';
import { type DynamicModule, Module } from '@nestjs/common';
import { connectServices } from './backends.ts';

/** The one root of stdio, the commands and HTTP. It picks the adapters; nothing below asks which they are. */
@Module({})
export class RootModule {
  static forRuntime(runtime: Runtime, ...routes: DynamicModule[]): DynamicModule {
    const services = connectServices(runtime);
    async function contributions(host: PluginHost): Promise<Contributions> {
      const tools = builtinTools({ services, settings: runtime.settings });
      const plugins = await host.start(BUILTIN_PLUGINS, tools);
      return { ...plugins, tools: [...tools, ...plugins.tools] };
    }
    return {
      module: RootModule,
      global: true,
      imports: [RuntimeModule.forRoot(runtime), GatewayModule, ...routes],
      providers: [
        { provide: ServiceDirectory, useValue: services },
        PluginHost,
        { provide: CONTRIBUTIONS, inject: [PluginHost], useFactory: contributions },
      ],
      exports: [ServiceDirectory, CONTRIBUTIONS],
    };
  }
}

function builtinTools(dependencies: ToolDependencies): CatalogEntry[] {
  return BUILTIN_TOOLS.map((builtin) => ({
    ...builtin,
    tool: builtin.create(dependencies),
    unavailable: builtin.needs !== undefined && !dependencies.services.has(builtin.needs),
  }));
}
