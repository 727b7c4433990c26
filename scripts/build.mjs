// Installs and builds whatever is missing or out of date. Plain JavaScript, since it runs before anything is installed.
import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const installedAt = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (installedAt < statSync('package-lock.json').mtimeMs) {
  console.error('Installing dependencies…');
  // The flags undo what an outer `npm install --global` or NODE_ENV=production would pass down.
  const flags = ['--global=false', '--location=project', '--include=dev', '--ignore-scripts', '--loglevel=error'];
  execFileSync('npm', ['ci', ...flags], { stdio: ['ignore', 2, 2] });
}

const build = spawnSync('node_modules/.bin/nx', ['bundle', '--output-style=static'], { encoding: 'utf8' });
if (build.status !== 0) {
  console.error(build.error ?? build.stdout + build.stderr);
  process.exit(1);
}
