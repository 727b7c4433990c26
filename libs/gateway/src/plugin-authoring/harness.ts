import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Caller, LOCAL_CALLER, type ProgressUpdate } from '@devtools/platform/call';
import { parseSettings } from '@devtools/platform/config';
import { ServiceDirectory } from '@devtools/platform/rpc';
import { nestOptions, type Runtime, RuntimeModule } from '@devtools/platform/runtime';
import { createLogger } from '@devtools/platform/telemetry';
import type { ContentBlock, Plugin } from '@devtools/plugin-sdk';
import { type CallToolResult, isInputRequiredResult, type Tool as ListedTool } from '@modelcontextprotocol/server';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CONTRIBUTIONS, type Contributions, type Peer, ToolLister } from '../catalog/index.ts';
import { GatewayModule } from '../core/index.ts';
import { Pipeline } from '../pipeline/index.ts';
import { PluginHost } from '../plugin-host/plugin-host.ts';
import { requireParts, requirePlugin } from '../plugin-host/shape.ts';

export interface TestOptions {
  /** As `tool_config.NAME` in config.yaml. */
  config?: unknown;
  /** The whole environment: the plugin's variables, and settings such as `EGRESS_ALLOW_PRIVATE`. */
  env?: Record<string, string>;
}

export interface TestResult {
  isError: boolean;
  /** The text blocks, joined. */
  text: string;
  content: ContentBlock[];
  progress: ProgressUpdate[];
}

export interface PluginUnderTest {
  /** As a client would see them. */
  tools(): ListedTool[];
  /** The caller is the user of this machine unless given. */
  call(tool: string, input?: Record<string, unknown>, caller?: Partial<Caller>): Promise<TestResult>;
  close(): Promise<void>;
}

/** Starts the gateway's own pipeline around one plugin, with an empty store. Throws the reason if it would be skipped. */
export async function testPlugin(plugin: Plugin, { config, env = {} }: TestOptions = {}): Promise<PluginUnderTest> {
  requirePlugin(plugin);
  const folder = await mkdtemp(join(tmpdir(), 'devtools-plugin-'));
  const given = parseSettings({ LOG_LEVEL: 'warn', AUDIT_LOG: 'false', ...env, DEVTOOLS_DATA_DIR: folder });
  const settings = { ...given, file: { ...given.file, tool_config: { [plugin.name]: config } } };
  const log = createLogger('test', settings.LOG_LEVEL);
  const app = await NestFactory.createApplicationContext(moduleFor(plugin, env, { settings, log }), nestOptions(log));

  async function close(): Promise<void> {
    await app.close();
    await rm(folder, { recursive: true, force: true });
  }
  const failed = app.get<Contributions>(CONTRIBUTIONS).checks.find(({ ok }) => !ok);
  if (failed) {
    await close();
    throw new Error(`${failed.name}: ${failed.remedy}`);
  }
  return {
    tools: () => app.get(ToolLister).list(peerFor()),
    async call(name, input, caller) {
      const progress: ProgressUpdate[] = [];
      const call = { peer: peerFor(caller), name, arguments: input };
      const result = await app.get(Pipeline).callTool({ ...call, progress: (update) => progress.push(update) });
      if (isInputRequiredResult(result))
        throw new Error(`${name} asks its user a question, which needs an MCP client.`);
      return { ...summarise(result), progress };
    },
    close,
  };
}

function moduleFor(plugin: Plugin, env: NodeJS.ProcessEnv, runtime: Runtime): DynamicModule {
  const candidate = { plugin, source: plugin.name, checkAfter: requireParts };
  return {
    module: class HarnessModule {},
    global: true,
    imports: [RuntimeModule.forRoot(runtime), GatewayModule],
    providers: [
      { provide: ServiceDirectory, useValue: new ServiceDirectory([]) },
      PluginHost,
      {
        provide: CONTRIBUTIONS,
        inject: [PluginHost],
        useFactory: (host: PluginHost) => host.setUpAll([candidate], env),
      },
    ],
    exports: [ServiceDirectory, CONTRIBUTIONS],
  };
}

function peerFor(caller?: Partial<Caller>): Peer {
  if (!caller) return { caller: LOCAL_CALLER, transport: 'call', toolsets: ['all'] };
  const { id = 'key:test', name = id, groups = [], admin = false } = caller;
  return { caller: { id, name, groups, admin }, transport: 'http', baseUrl: 'http://127.0.0.1' };
}

function summarise({ content, isError = false }: CallToolResult): Omit<TestResult, 'progress'> {
  return { isError, content, text: content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n') };
}
