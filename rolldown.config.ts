import { rmSync } from 'node:fs';
import type { Plugin, RolldownOptions } from 'rolldown';
import manifest from './package.json' with { type: 'json' };
import { copyAssets } from './scripts/build/assets.ts';
import { entryPoints } from './scripts/build/entry-points.ts';
import { leanStart } from './scripts/build/lean-start.ts';
import { PLUGIN_ENTRIES, pluginTypes } from './scripts/build/plugin-entries.ts';

/** What Nest imports only for features that are not used here. */
const NEST_OPTIONAL =
  /^(@nestjs\/(websockets|platform-express)|@fastify\/(static|view|multipart)|class-(validator|transformer)|kafkajs|mqtt|amqplib|amqp-connection-manager|@?nats(-io)?)(\/|$)/;

/** The root's `dependencies` are native or read their own files, so they are installed and not bundled. */
const installed = Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/|$)`));

function bundle(input: Record<string, string>, ...plugins: Plugin[]): RolldownOptions {
  return {
    input,
    platform: 'node',
    tsconfig: 'tsconfig.json',
    external: [NEST_OPTIONAL, ...installed],
    plugins: [leanStart(), ...plugins],
    output: {
      dir: 'dist',
      // One folder deep, like the entry points: `distPath` counts on it.
      chunkFileNames: 'chunks/[name]-[hash].js',
      minify: true,
      keepNames: true,
      // V8 keeps ASCII source at one byte a character.
      charset: 'ascii',
    },
  };
}

rmSync('dist', { recursive: true, force: true });
const { 'gateway/main': gateway = '', ...others } = entryPoints();

export default [
  // Apart from the rest, so that it starts from one file and not from a dozen shared chunks.
  bundle({ 'gateway/main': gateway }, copyAssets()),
  bundle({ ...others, ...PLUGIN_ENTRIES }, pluginTypes()),
];
