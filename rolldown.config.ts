import { rmSync } from 'node:fs';
import type { OutputOptions, Plugin, RolldownOptions } from 'rolldown';
import manifest from './package.json' with { type: 'json' };
import { copyAssets } from './scripts/build/assets.ts';
import { entryPoints } from './scripts/build/entry-points.ts';
import { leanStart } from './scripts/build/lean-start.ts';
import { libraryPatches } from './scripts/build/library-patches.ts';
import { PLUGIN_ENTRIES, pluginTypes } from './scripts/build/plugin-entries.ts';

/** What Nest imports only for features that are not used here. */
const NEST_OPTIONAL =
  /^(@nestjs\/(websockets|platform-express)|@fastify\/(static|view|multipart)|class-(validator|transformer)|kafkajs|mqtt|amqplib|amqp-connection-manager|@?nats(-io)?)(\/|$)/;

/** The root's `dependencies` are native or read their own files, so they are installed and not bundled. */
const installed = Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`));

const COMMON_JS: OutputOptions = {
  format: 'cjs',
  strict: true,
  dynamicImportInCjs: false,
  entryFileNames: '[name].cjs',
  chunkFileNames: 'chunks/[name]-[hash].cjs',
};

function bundle(input: Record<string, string>, output: OutputOptions, ...plugins: Plugin[]): RolldownOptions {
  return {
    input,
    platform: 'node',
    tsconfig: 'tsconfig.json',
    external: [NEST_OPTIONAL, ...installed],
    plugins: [leanStart(), libraryPatches(), ...plugins],
    output: {
      dir: 'dist',
      // One folder deep, like the entry points: `distPath` counts on it.
      chunkFileNames: 'chunks/[name]-[hash].js',
      minify: true,
      keepNames: true,
      // V8 keeps ASCII source at one byte a character.
      charset: 'ascii',
      ...output,
    },
  };
}

rmSync('dist', { recursive: true, force: true });

export default [
  // The gateway's program starts from one file, and that is CommonJS so that its `main.js` can cache the bytecode.
  bundle({ 'gateway/program': 'apps/gateway/src/program.ts' }, COMMON_JS, copyAssets()),
  bundle({ ...entryPoints(), ...PLUGIN_ENTRIES }, {}, pluginTypes()),
];
