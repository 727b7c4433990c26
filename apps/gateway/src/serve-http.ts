import { createApiKey } from '@devtools/gateway/access';
import { HttpRoutesModule, listen } from '@devtools/gateway/http';
import { isLoopbackHost, type Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { exitOnSignal, startRuntime } from '@devtools/platform/runtime';
import { RootModule } from './root.module.ts';

export async function serveHttp(given: Settings): Promise<void> {
  const madeToken = isExposed(given) ? createApiKey().key : undefined;
  const settings = { ...given, DEVTOOLS_AUTH_TOKEN: given.DEVTOOLS_AUTH_TOKEN ?? madeToken };
  const runtime = await startRuntime('gateway', settings, settings.MCP_SERVER_HOST);
  const root = RootModule.forRuntime(runtime, HttpRoutesModule.forSettings(settings));
  const listener = await listen(root, runtime).catch(explainPortInUse);
  exitOnSignal(async () => {
    await listener.close();
    await runtime.stop();
  });

  const { endpoint, baseUrl } = listener.addresses;
  runtime.log.info({ endpoint, port: listener.port }, 'Listening');
  console.log(welcome({ endpoint, baseUrl, settings, madeToken }));
}

function explainPortInUse(error: NodeJS.ErrnoException): never {
  if (error.code !== 'EADDRINUSE') throw error;
  const remedy = 'Choose another port with --port, or with npm start -- --port.';
  throw new DevtoolsError('failed_precondition', `${error.message}. ${remedy}`, { cause: error });
}

function isExposed(settings: Settings): boolean {
  const closed = settings.DEVTOOLS_AUTH_TOKEN || settings.OAUTH_ISSUER || settings.file.auth.api_keys.length > 0;
  return !closed && !isLoopbackHost(settings.MCP_SERVER_HOST);
}

function welcome(server: { endpoint: string; baseUrl: string; settings: Settings; madeToken?: string }): string {
  const { endpoint, baseUrl, settings, madeToken } = server;
  const needsKey = !settings.OAUTH_ISSUER && (settings.DEVTOOLS_AUTH_TOKEN || settings.file.auth.api_keys.length > 0);
  const header = needsKey ? ' --header "Authorization: Bearer $TOKEN"' : '';
  const lines = [
    `MCP DevTools is serving at ${endpoint}`,
    `  Claude Code:    claude mcp add --transport http devtools ${endpoint}${header}`,
    `  Other clients:  open ${baseUrl}/`,
  ];
  if (madeToken) {
    lines.push(
      '',
      'It listens beyond loopback with no authentication set, so it made a token for this run. It is not shown again:',
      `  TOKEN=${madeToken}`,
      'Set DEVTOOLS_AUTH_TOKEN, API keys or OIDC to choose your own.',
    );
  }
  return lines.join('\n');
}
