import { CLIENTS, type McpClient, METHODS, targetFor } from '../../apps/console/src/connect/clients.ts';
import { code, GENERATED, table } from './markdown.ts';

const TARGET = targetFor('https://mcp.example.com/mcp', undefined, 'CLIENT_ID');

const INTRODUCTION = `The [console](console.md) shows these set-ups with your endpoint's address and client id filled in.
The formats follow each client's documentation or source. The clients themselves have not been run against this server; the tests use the official SDK's clients.

| To | Do |
|---|---|
| Reach an endpoint with no sign-in, as after \`npm start\` | Take the set-up with a key, and leave out the key |
| Get a key | Ask the operator, who runs \`mcp-devtools key create NAME\` |
| Let the client register itself with the identity provider | Leave out the client id and the callback settings |
| Run locally | Have \`mcp-devtools\` on the client's PATH, or give its whole path |
| Choose [toolsets](tools.md) | Add \`?toolsets=core,files\` to the address, or \`--toolsets core,files\` to the local command |
| Give a project its own memory | Add \`?namespace=NAME\` to the address, or set \`MEMORY_NAMESPACE\` for the local command |`;

const REDIRECTS = `A [pre-registered client](sso.md#a-pre-registered-client) must allow the addresses of each MCP client in use. Its id is \`CLIENT_ID\` below.`;

/** From the same definitions as the console's Connect page. */
export function clientsGuide(): string {
  const redirects = CLIENTS.map(({ name, redirects: addresses }) => [name, addresses.map(code).join(', ')]);
  const parts = ['# Connecting a client', GENERATED, INTRODUCTION, '## Redirect addresses', REDIRECTS];
  return `${[...parts, table(['Client', 'Redirects to'], redirects), ...CLIENTS.flatMap(describeClient)].join('\n\n')}\n`;
}

function describeClient({ name, place, language, setUps, notes }: McpClient): string[] {
  const sections = (['key', 'oauth', 'local'] as const).flatMap((method) => [
    `### ${METHODS[method]}`,
    `\`\`\`${language}\n${setUps[method](TARGET)}\n\`\`\``,
    notes[method] ?? [],
  ]);
  return [`## ${name}`, language === 'sh' ? `${place}.` : `In ${code(place)}.`, ...sections.flat()];
}
