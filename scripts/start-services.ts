// Runs the gateway and the five services as six processes, for development.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';

const DOMAINS = ['registry', 'search', 'fetch', 'memory', 'documents'];
const KEEP_DATA = new Set(['memory', 'documents']);
const HOST = '127.0.0.1';
const POLL_MS = 100;

const env = { DEVTOOLS_INTERNAL_TOKEN: randomUUID(), ...process.env };
const children: ChildProcess[] = [];
let stopping = false;

function stopAll(): void {
  stopping = true;
  for (const child of children) child.kill();
}

function start(app: string, args: string[], ownEnv: NodeJS.ProcessEnv): void {
  if (stopping) return;
  const child = spawn(process.execPath, [`dist/${app}/main.js`, ...args], {
    env: { ...env, ...ownEnv },
    stdio: 'inherit',
    detached: true,
  });
  child.on('exit', (code) => {
    process.exitCode ||= code ?? 0;
    stopAll();
  });
  children.push(child);
}

async function untilListening(port: number): Promise<void> {
  if (stopping) return;
  const socket = connect(port, HOST);
  try {
    await once(socket, 'connect');
    socket.destroy();
  } catch {
    await sleep(POLL_MS);
    await untilListening(port);
  }
}

/** Resolves, once the service listens, to the variable that tells the gateway where. */
async function startService(domain: string, index: number): Promise<[string, string]> {
  const port = await getPort({ host: HOST });
  const address = `${HOST}:${port}`;
  const embedded = KEEP_DATA.has(domain) && !process.env.DATABASE_URL;
  const metricsPort = process.env.METRICS_PORT && String(Number(process.env.METRICS_PORT) + index + 1);
  start(domain, embedded ? ['--embedded'] : [], { GRPC_ADDR: address, METRICS_PORT: metricsPort });
  await untilListening(port);
  return [`DEVTOOLS_${domain.toUpperCase()}_ADDR`, address];
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stopAll);
// The gateway goes last, so that every tool works once it prints its address.
const addresses = await Promise.all(DOMAINS.map(startService));
start('gateway', ['--transport', 'http', ...process.argv.slice(2)], Object.fromEntries(addresses));
