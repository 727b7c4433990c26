import { baseUrl, choice, duration, flag, integer, list, port, secret, text } from '../fields.ts';

const OTHER_ROUTES = /^\/(sse|messages|ws|healthz|readyz|doc|status|memory|uploads)(\/|$)/;

/** No tool's name holds a space, a quote or a bracket, so any of them parts names as a comma does. */
const toolPatterns = text().transform(
  (value): string[] => value.replace(/\s*:\s*/g, ':').match(/[^\s,;"'[\]]+/g) ?? [],
);

export const gatewaySettings = {
  MCP_TRANSPORT: choice('stdio', 'http', 'sse', 'ws')
    .prefault('stdio')
    .describe('`stdio`, or `http`, `sse` or `ws`, each of which starts one listener with every route (`--transport`).'),
  MCP_SERVER_HOST: text().prefault('127.0.0.1').describe('Where the gateway listens (`--host`).'),
  MCP_SERVER_PORT: port().prefault('18080').describe('Its port (`--port`).'),
  MCP_SERVER_NAME: text().prefault('mcp-devtools').describe('The name that clients see (`--name`).'),
  MCP_BASE_URL: baseUrl()
    .optional()
    .describe('The public address (`--base-url`). It sets every advertised address and the allowed Host and Origin.'),
  MCP_ALLOWED_HOSTS: list(text())
    .prefault('')
    .describe('Further host names that requests may be addressed to, such as that of a Kubernetes Service.'),
  MCP_ENDPOINT_PATH: text()
    .regex(/^\/?[\w.~-]+(\/[\w.~-]+)*\/?$/, 'expected a path such as /mcp')
    .transform((path) => `/${path.replace(/^\/|\/$/g, '')}`)
    .refine((path) => !OTHER_ROUTES.test(path), 'another route is served there')
    .optional()
    .describe('Serves Streamable HTTP here in place of `/mcp` and `/http` (`--endpoint-path`).'),
  MCP_SESSION_TIMEOUT: duration()
    .prefault('30m0s')
    .describe('Closes idle SSE and WebSocket connections (`--session-timeout`).'),
  MCP_TOOLSETS: list(text().toLowerCase()).prefault('core').describe('The toolsets to list, or `all` (`--toolsets`).'),
  MCP_PLUGINS: list(text()).prefault('').describe('Plugin files, folders or packages (`--app`).'),
  DEVTOOLS_AUTH_TOKEN: secret()
    .optional()
    .describe('The shared token (`--auth-token`). Every holder is the caller `local`.'),
  DISABLED_FUNCTIONS: toolPatterns
    .prefault('')
    .describe('Tools, or single actions as `tool:action`, that are neither listed nor callable. `*` matches any text.'),
  DISABLED_TOOLS: toolPatterns.prefault('').describe('Another name for `DISABLED_FUNCTIONS`; both apply.'),
  TOOL_TIMEOUT: duration().prefault('55s').describe('The deadline of a call to a tool that sets none of its own.'),
  MAX_CALLS_IN_FLIGHT: integer(1)
    .prefault('1024')
    .describe('Calls that one gateway runs at once; more are refused. One caller may hold half of them.'),
  AUDIT_LOG: flag().prefault('true').describe('Writes one audit line per call, whatever `LOG_LEVEL` is.'),
  AUDIT_ARGUMENTS: flag().prefault('false').describe('Adds the arguments to each audit line.'),
};
