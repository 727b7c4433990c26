// Runs the gateway and the five services as six processes, for development.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import getPort from 'get-port';

const DOMAINS = ['registry', 'search', 'fetch', 'memory', 'documents'];
const KEEP_DATA = new Set(['memory', 'documents']);

const host = '127.0.0.1';
const addresses = await Promise.all(
  DOMAINS.map(async (domain) => ({ domain, address: `${host}:${await getPort({ host })}` })),
);
const env = { DEVTOOLS_INTERNAL_TOKEN: randomUUID(), ...process.env };
const children: ChildProcess[] = [];

function stopAll(): void {
  for (const child of children) child.kill();
}

function start(app: string, args: string[], ownEnv: NodeJS.ProcessEnv): void {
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

for (const [index, { domain, address }] of addresses.entries()) {
  const embedded = KEEP_DATA.has(domain) && !process.env.DATABASE_URL;
  const metricsPort = process.env.METRICS_PORT && String(Number(process.env.METRICS_PORT) + index + 1);
  start(domain, embedded ? ['--embedded'] : [], { GRPC_ADDR: address, METRICS_PORT: metricsPort });
}
start(
  'gateway',
  ['--transport', 'http', ...process.argv.slice(2)],
  Object.fromEntries(addresses.map(({ domain, address }) => [`DEVTOOLS_${domain.toUpperCase()}_ADDR`, address])),
);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stopAll);
