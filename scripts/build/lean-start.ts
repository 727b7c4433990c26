import { resolve } from 'node:path';
import type { Plugin } from 'rolldown';

const STAND_IN = '\0stand-in:';

/** Libraries' modules that every start would pay for, and lighter ones that do the same for this product. */
const STAND_INS: { specifier: RegExp; importer: RegExp; source: string }[] = [
  {
    // The SDK's own small validator in place of Ajv. It checks only the answers to a plugin's questions.
    specifier: /^@modelcontextprotocol\/server\/_shims$/,
    importer: /./,
    source: `export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker';
      export const process = globalThis.process;`,
  },
  {
    // The plugin SDK exports all of zod, which would bring its messages in fifty languages.
    specifier: /\/locales\/index\.js$/,
    importer: /\/zod\//,
    source: `export { default as en } from 'zod/v4/locales/en.js';`,
  },
  ...['crypto', 'fs', 'http', 'net', 'perf_hooks', 'stream', 'tls', 'util'].map((name) => ({
    // An `import` of a built-in module reads each of its getters, which load more of Node: for `http`, all of undici.
    specifier: new RegExp(`^(node:)?${name}$`),
    importer: /./,
    source: `module.exports = process.getBuiltinModule('${name}');`,
  })),
  {
    // Node is offered rxjs as CommonJS, from which the unused operators cannot be dropped.
    specifier: /^rxjs(\/operators)?$/,
    importer: /./,
    source: `export * from ${JSON.stringify(resolve('node_modules/rxjs/dist/esm/index.js'))};`,
  },
];

/** An editor starts a gateway for every window, so start-up time and idle memory count. */
export function leanStart(): Plugin {
  return {
    name: 'lean-start',
    resolveId: {
      filter: { id: STAND_INS.map(({ specifier }) => specifier) },
      handler(specifier, importer = '') {
        const index = STAND_INS.findIndex(
          (standIn) => standIn.specifier.test(specifier) && standIn.importer.test(importer),
        );
        return index < 0 ? null : `${STAND_IN}${index}`;
      },
    },
    load: {
      filter: { id: new RegExp(`^${STAND_IN}`) },
      handler: (id) => STAND_INS[Number(id.slice(STAND_IN.length))]?.source,
    },
  };
}
