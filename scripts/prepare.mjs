// Builds the package when npm packs it or installs it from a git URL.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { npm_config_include: _include, ...env } = process.env;
const LOCAL = ['--global=false', '--location=project'];

function npm(...args) {
  execFileSync('npm', args, { env, stdio: ['ignore', 2, 2] });
}

/**
 * While it prepares a git URL, `npm install --global` links the global entry to its temporary clone, and would
 * unpack the package through that link. A real folder with the run-time dependencies has to take its place.
 */
function replaceGlobalLink() {
  if (!env._PACOTE_NO_PREPARE_ || env.npm_config_global !== 'true') return;
  const { name } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entry = join(env.npm_config_global_prefix, 'lib/node_modules', name);
  if (!existsSync(entry) || !lstatSync(entry).isSymbolicLink() || realpathSync(entry) !== realpathSync('.')) return;

  unlinkSync(entry);
  mkdirSync(entry);
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(file, join(entry, file));
  npm('ci', '--omit=dev', '--workspaces=false', '--ignore-scripts', ...LOCAL, '--prefix', entry);
}

replaceGlobalLink();
npm('run', '--silent', 'build', ...LOCAL);
