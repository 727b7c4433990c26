import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { freePort, temporaryFolder } from './environment.ts';

export interface TestPostgres {
  /** Names the database `postgres`. */
  url: string;
  /** Makes an empty database and returns its URL. */
  createDatabase(): Promise<string>;
  /** Ends the server without a checkpoint, as a crash would. Its files stay for `restart`. */
  crash(): Promise<void>;
  restart(): Promise<void>;
  /** Ends the server and removes its files. */
  stop(): Promise<void>;
}

const run = promisify(execFile);
const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const PROGRAMS = ['initdb', 'postgres', 'createdb'];
const NOBODY = 65_534;

/** Starts a real PostgreSQL on a free loopback port, from the programs on PATH or Debian's packages. */
export async function startPostgres(): Promise<TestPostgres> {
  const programs = findPrograms();
  const folder = temporaryFolder();
  const port = String(await freePort());
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  await run(join(programs, 'initdb'), ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '-N'], options);

  let server: ChildProcess;
  let databases = 0;

  async function restart(): Promise<void> {
    const flags = ['-D', folder, '-h', '127.0.0.1', '-p', port, '-k', ''];
    const child = spawn(join(programs, 'postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    server = child;
    const log: string[] = [];
    for await (const line of createInterface(child.stderr)) {
      if (line.includes('ready to accept connections')) break;
      log.push(line);
    }
    if (child.stderr.readableEnded) throw new Error(`PostgreSQL did not start:\n${log.join('\n')}`);
    child.stderr.resume();
  }

  async function crash(): Promise<void> {
    if (server.kill('SIGQUIT')) await once(server, 'exit');
  }

  function urlOf(database: string): string {
    return `postgresql://postgres@127.0.0.1:${port}/${database}`;
  }

  await restart();
  process.once('exit', () => server.kill('SIGQUIT'));
  return {
    url: urlOf('postgres'),
    crash,
    restart,
    async createDatabase() {
      const name = `test_${++databases}`;
      await run(join(programs, 'createdb'), ['-h', '127.0.0.1', '-p', port, '-U', 'postgres', name]);
      return urlOf(name);
    },
    async stop() {
      await crash();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

function findPrograms(): string {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...debian.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ];
  const found = folders.find((folder) => PROGRAMS.every((program) => existsSync(join(folder, program))));
  if (!found) throw new Error('These tests need PostgreSQL 15 or later: install it and put initdb on PATH.');
  return found;
}
