// The one source of the Connect page and of docs/clients.md.

export const KEY_VARIABLE = 'MCP_DEVTOOLS_KEY';
const SERVER = 'devtools';
const COMMAND = 'mcp-devtools';
const CALLBACK_PORT = 18081;

export type Method = 'open' | 'oauth' | 'key' | 'local';

export interface Target {
  /** With its query. */
  url: string;
  /** For the local command. */
  args: string[];
  /** Absent where clients register themselves. */
  clientId?: string;
}

export interface McpClient {
  name: string;
  /** Where the set-up goes. */
  place: string;
  language: 'sh' | 'json' | 'toml';
  /** What the provider must allow for a pre-registered client. */
  redirects: string[];
  setUps: Record<Method, (target: Target) => string>;
  /** What to do next. Backticks mark code. */
  notes: Partial<Record<Method, string>>;
}

export const METHODS: Record<Method, string> = {
  open: 'Remote, no sign-in',
  oauth: 'Remote, single sign-on',
  key: 'Remote, with a key',
  local: 'Local, on stdio',
};

const SET_KEY = `Set \`${KEY_VARIABLE}\` to your key in the environment that the client starts in.`;

export const CLIENTS: [McpClient, ...McpClient[]] = [
  {
    name: 'Claude Code',
    place: 'In a terminal',
    language: 'sh',
    redirects: [`http://localhost:${CALLBACK_PORT}/callback`],
    setUps: {
      open: ({ url }) => claudeAdd('--transport', 'http', SERVER, url),
      oauth: ({ url, clientId }) => {
        const client = clientId ? ['--client-id', clientId, '--callback-port', String(CALLBACK_PORT)] : [];
        return claudeAdd('--transport', 'http', ...client, SERVER, url);
      },
      key: ({ url }) =>
        `${claudeAdd('--transport', 'http', SERVER, url)} --header "Authorization: Bearer $${KEY_VARIABLE}"`,
      local: ({ args }) => claudeAdd(SERVER, '--', COMMAND, ...args),
    },
    notes: {
      oauth: 'Then sign in with `/mcp` in Claude Code.',
      key: `Set \`${KEY_VARIABLE}\` to your key first.`,
    },
  },
  {
    name: 'Cursor',
    place: '~/.cursor/mcp.json',
    language: 'json',
    redirects: ['http://localhost:8787/callback', 'cursor://anysphere.cursor-mcp/oauth/callback'],
    setUps: {
      open: ({ url }) => mcpServers({ url }),
      oauth: ({ url, clientId }) => mcpServers({ url, auth: clientId && { CLIENT_ID: clientId } }),
      key: ({ url }) => mcpServers({ url, headers: bearer(`\${env:${KEY_VARIABLE}}`) }),
      local: ({ args }) => mcpServers({ type: 'stdio', command: COMMAND, args }),
    },
    notes: { oauth: "Then connect the server in Cursor's MCP settings.", key: SET_KEY },
  },
  {
    name: 'VS Code',
    place: '.vscode/mcp.json',
    language: 'json',
    redirects: ['http://127.0.0.1:33418/', 'https://vscode.dev/redirect'],
    setUps: {
      open: ({ url }) => vsCode({ type: 'http', url }),
      oauth: ({ url, clientId }) => vsCode({ type: 'http', ...withoutQuery(url), oauth: clientId && { clientId } }),
      key: ({ url }) =>
        vsCode({ type: 'http', url, headers: bearer('${input:devtools-key}') }, [
          { type: 'promptString', id: 'devtools-key', description: 'MCP DevTools key', password: true },
        ]),
      local: ({ args }) => vsCode({ type: 'stdio', command: COMMAND, args }),
    },
    notes: {
      oauth:
        'VS Code opens a browser when the server starts. It signs in only at an address with no query, so toolsets and a namespace go in the headers `X-MCP-Toolsets` and `X-MCP-Namespace`.',
      key: 'VS Code asks for your key when the server first starts.',
    },
  },
  {
    name: 'Codex',
    place: '~/.codex/config.toml',
    language: 'toml',
    redirects: [`http://127.0.0.1:${CALLBACK_PORT}/callback`],
    setUps: {
      open: ({ url }) => tomlTable(SERVER, { url }),
      oauth: ({ url, clientId }) => {
        const server = tomlTable(SERVER, { url });
        const callback = { callback_port: CALLBACK_PORT, callback_url: `http://127.0.0.1:${CALLBACK_PORT}/callback` };
        return clientId ? `${server}\n\n${tomlTable(`${SERVER}.oauth`, { client_id: clientId, ...callback })}` : server;
      },
      key: ({ url }) => tomlTable(SERVER, { url, bearer_token_env_var: KEY_VARIABLE }),
      local: ({ args }) => tomlTable(SERVER, { command: COMMAND, args }),
    },
    notes: {
      oauth: `Then run \`codex mcp login ${SERVER}\`. Codex may add a fixed id to the path of its redirect address: allow the \`redirect_uri\` of the link that it opens.`,
      key: SET_KEY,
    },
  },
  {
    name: 'Gemini CLI',
    place: '~/.gemini/settings.json',
    language: 'json',
    redirects: ['http://localhost:7777/oauth/callback'],
    setUps: {
      open: ({ url }) => mcpServers({ httpUrl: url }),
      oauth: ({ url, clientId }) =>
        mcpServers({
          httpUrl: url,
          oauth: clientId && { enabled: true, clientId, redirectUri: 'http://localhost:7777/oauth/callback' },
        }),
      key: ({ url }) => mcpServers({ httpUrl: url, headers: bearer(`\${${KEY_VARIABLE}}`) }),
      local: ({ args }) => mcpServers({ command: COMMAND, args }),
    },
    notes: { oauth: `Then sign in with \`/mcp auth ${SERVER}\` in Gemini CLI.`, key: SET_KEY },
  },
  {
    name: 'Cline',
    place: 'cline_mcp_settings.json',
    language: 'json',
    redirects: [1456, 1457, 1458].map((port) => `http://127.0.0.1:${port}/mcp/oauth/callback`),
    setUps: {
      open: ({ url }) => mcpServers({ type: 'streamableHttp', url }),
      oauth: ({ url, clientId }) => mcpServers({ type: 'streamableHttp', url, oauthClient: clientId && { clientId } }),
      key: ({ url }) => mcpServers({ type: 'streamableHttp', url, headers: bearer('YOUR_KEY') }),
      local: ({ args }) => mcpServers({ command: COMMAND, args }),
    },
    notes: {
      oauth:
        "Then authenticate in Cline's list of MCP servers. A release that ignores `oauthClient` needs dynamic registration or a key.",
      key: 'Put your key in place of `YOUR_KEY`.',
    },
  },
];

/** Without `toolsets`, the server lists its default ones. */
export function targetFor(endpoint: string, toolsets?: string[], clientId?: string): Target {
  if (!toolsets) return { url: endpoint, args: [], clientId };
  const url = `${endpoint}?toolsets=${toolsets.map(encodeURIComponent).join(',')}`;
  return { url, args: ['--toolsets', toolsets.join(',')], clientId };
}

function withoutQuery(address: string): object {
  const { origin, pathname, searchParams } = new URL(address);
  const toolsets = searchParams.get('toolsets');
  return { url: origin + pathname, headers: toolsets ? { 'X-MCP-Toolsets': toolsets } : undefined };
}

function claudeAdd(...words: string[]): string {
  const quoted = words.map((word) => (/^[\w@:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`));
  return `claude mcp add --scope user ${quoted.join(' ')}`;
}

function bearer(token: string): object {
  return { Authorization: `Bearer ${token}` };
}

function mcpServers(server: object): string {
  return JSON.stringify({ mcpServers: { [SERVER]: server } }, null, 2);
}

function vsCode(server: object, inputs?: object[]): string {
  return JSON.stringify({ inputs, servers: { [SERVER]: server } }, null, 2);
}

/** JSON's strings, numbers and lists are also TOML's. */
function tomlTable(name: string, values: object): string {
  const lines = Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return [`[mcp_servers.${name}]`, ...lines].join('\n');
}
