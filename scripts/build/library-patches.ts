import type { Plugin } from 'rolldown';

/** Small changes to bundled libraries that alter their speed and nothing else. Drop one when its library no longer needs it. */
const PATCHES: { file: RegExp; find: RegExp; replacement: string }[] = [
  {
    // Merely naming these two loads Node's undici. Nest does so for its console logger, which pino replaces.
    file: /@nestjs\/common\/services\/utils\/redact\.util\.js$/,
    find: /\[\s*Headers,\s*URLSearchParams,\s*FormData,?\s*\]/,
    replacement: '[URLSearchParams]',
  },
  // The SDK learns a message's kind by trying each schema in turn, several times a call, and a failed parse is costly.
  ...Object.entries({
    Request: 'method',
    Notification: 'method',
    ResultResponse: 'result',
    ErrorResponse: 'error',
  }).map(([kind, requiredField]) => ({
    file: /@modelcontextprotocol\/server\/dist\/src-[\w-]+\.mjs$/,
    find: new RegExp(`const isJSONRPC${kind} = \\(value\\) => `),
    replacement: `$&value?.${requiredField} !== undefined && `,
  })),
  {
    // The cheap test first: each stateless call is otherwise parsed twice more, to learn that it is not another method.
    file: /@modelcontextprotocol\/server\/dist\/stdio\.mjs$/,
    find: /(isJSONRPCRequest\(message\)) && (message\.method === "[\w/]+")/g,
    replacement: '$2 && $1',
  },
  // On Node 20, an object that opens with a spread and then gains fields gets a new hidden class every time.
  {
    file: /@modelcontextprotocol\/server\/dist\/mcp-[\w-]+\.mjs$/,
    find: /\.\.\.ctx\.mcpReq,\s*log:/,
    replacement: 'id: ctx.mcpReq.id, $&',
  },
  {
    file: /@modelcontextprotocol\/server\/dist\/src-[\w-]+\.mjs$/,
    find: /\{\s*\.\.\.result,\s*(resultType: "complete"|_meta: \{ \[SERVER_INFO_META_KEY\]: serverInfo \})\s*\}/g,
    replacement: 'Object.assign({}, result, { $1 })',
  },
];

export function libraryPatches(): Plugin {
  return {
    name: 'library-patches',
    transform: {
      filter: { id: PATCHES.map(({ file }) => file) },
      handler(original, id) {
        let code = original;
        for (const { find, replacement } of PATCHES.filter(({ file }) => file.test(id))) {
          if (code.search(find) < 0) throw new Error(`${id} no longer holds ${find}.`);
          code = code.replace(find, replacement);
        }
        return code;
      },
    },
  };
}
