import { loadSettings, type SettingOverrides, type Settings } from '@devtools/platform/config';
import type { Command } from 'commander';

interface Flags {
  transport?: string;
  port?: string;
  host?: string;
  baseUrl?: string;
  authToken?: string;
  endpointPath?: string;
  sessionTimeout?: string;
  debug?: boolean;
  name?: string;
  config?: string;
  envFile?: string;
  app?: string[];
  toolsets?: string;
}

/** None has a default here, so that one left out gives way to the environment. */
export function addServerFlags(program: Command): void {
  program
    .option('-t, --transport <kind>', 'stdio (default), or http, sse or ws: one listener with every route')
    .option('--port <port>', 'port to listen on (default 18080)')
    .option('--host <host>', 'address to listen on (default 127.0.0.1)')
    .option('--base-url <url>', 'public address; also the allowed Host and Origin')
    .option('--auth-token <token>', 'the shared token; with --url, the token to send')
    .option('--endpoint-path <path>', 'path of Streamable HTTP, in place of /mcp and /http')
    .option('--session-timeout <time>', 'closes idle SSE and WebSocket connections (default 30m)')
    .option('-d, --debug', 'log in detail')
    .option('--name <name>', 'server name that clients see')
    .option('--config <file>', 'configuration file (default config.yaml in the data folder)')
    .option('--env-file <file>', 'file of environment variables')
    .option('--app <plugin>', 'plugin file, folder or package; repeatable', (app, apps?: string[]) => [
      ...(apps ?? []),
      app,
    ])
    .option('--toolsets <names>', 'toolsets to list, such as core,files or all');
}

export function settingsFor(command: Command, overrides: SettingOverrides = {}): Promise<Settings> {
  const flags = command.optsWithGlobals<Flags>();
  return loadSettings(
    {
      MCP_TRANSPORT: flags.transport,
      MCP_SERVER_PORT: flags.port,
      MCP_SERVER_HOST: flags.host,
      MCP_BASE_URL: flags.baseUrl,
      DEVTOOLS_AUTH_TOKEN: flags.authToken,
      MCP_ENDPOINT_PATH: flags.endpointPath,
      MCP_SESSION_TIMEOUT: flags.sessionTimeout,
      MCP_SERVER_NAME: flags.name,
      DEVTOOLS_CONFIG: flags.config,
      MCP_PLUGINS: flags.app?.join(','),
      MCP_TOOLSETS: flags.toolsets,
      ...overrides,
      ...(flags.debug && { LOG_LEVEL: 'debug' }),
    },
    flags.envFile,
  );
}
