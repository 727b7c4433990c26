import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { builtApp, freePort, Platform, type RunningProcess, startProcess } from '@devtools/testing';
import { Pool } from 'undici';
import { peersFolder } from '../support/peers.ts';
import { keyEntry, send, statelessCall, toolCall } from '../support/requests.ts';
import { cpuSeconds, median, printTable, printTarget, residentMb } from './measure.ts';

const CONNECTIONS = 16;
/** The JIT needs about this much before the figures settle. */
const WARM_UP_CPU_SECONDS = 6;
const ROUNDS = 9;
const CALLS_FOR_MEMORY = 1_000_000;
const OURS = 'mcp-devtools';
const ERAS = {
  [OURS]: ['handshake', 'stateless'],
  'sdk-1-session': ['handshake'],
  fastmcp: ['handshake'],
  'mcp-nest': ['handshake', 'stateless'],
};

interface Target {
  server: RunningProcess;
  origin: string;
}

/** With a key, the rate limit, metrics and the audit log all at work. */
async function startOurs(more: Record<string, string> = {}): Promise<Target> {
  const config = { auth: { api_keys: [keyEntry('bench')] }, rate_limit: { per_minute: 1e9 } };
  const { env, home } = new Platform({
    shape: 'http',
    config,
    env: { METRICS_PORT: String(await freePort()), ...more },
  });
  const port = await freePort();
  const server = await startProcess(process.execPath, [builtApp('gateway'), '-t', 'http', '--port', String(port)], {
    env,
    ready: /Listening/,
  });
  void server.exited.then(() => rmSync(home, { recursive: true }));
  return { server, origin: `http://127.0.0.1:${port}` };
}

async function startPeer(name: string): Promise<Target> {
  const port = await freePort();
  const server = await startProcess(process.execPath, [join(peersFolder(), `servers/${name}.mjs`), String(port)], {
    ready: /Listening/,
  });
  return { server, origin: `http://127.0.0.1:${port}` };
}

async function shakeHands(origin: string) {
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '0' } };
  const opening = await send(`${origin}/mcp`, {
    token: 'bench-key',
    body: { jsonrpc: '2.0', id: 0, method: 'initialize', params },
  });
  const session = opening.headers['mcp-session-id'];
  const headers = { 'mcp-protocol-version': '2025-11-25', ...(session && { 'mcp-session-id': String(session) }) };
  await send(`${origin}/mcp`, {
    token: 'bench-key',
    headers,
    body: { jsonrpc: '2.0', method: 'notifications/initialized' },
  });
  return headers;
}

/** Returns a function that makes so many calls, and checks every reply. */
async function loadFor(origin: string, era: string) {
  const pool = new Pool(origin, { connections: CONNECTIONS });
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    authorization: 'Bearer bench-key',
    ...(era === 'handshake' ? await shakeHands(origin) : statelessCall('think').headers),
  };
  let sent = 0;
  async function callUntil(last: number) {
    while (sent < last) {
      const input = { thought: `thought ${++sent}` };
      const message = era === 'handshake' ? toolCall('think', input, sent) : statelessCall('think', input, sent).body;
      const reply = await (
        await pool.request({ path: '/mcp', method: 'POST', headers, body: JSON.stringify(message) })
      ).body.text();
      if (!reply.includes(`"text":"${input.thought}"`)) throw new Error(`A wrong reply: ${reply}`);
    }
  }
  return async (calls: number) => {
    const last = sent + calls;
    await Promise.all(Array.from({ length: CONNECTIONS }, () => callUntil(last)));
  };
}

/** A warmed-up server, and a function that loads it for so many CPU-seconds and gives its calls in each. */
async function contestant(name: string, era: string) {
  const { server, origin } = await (name === OURS ? startOurs() : startPeer(name));
  const load = await loadFor(origin, era);
  async function burn(seconds: number) {
    const start = cpuSeconds(server.pid);
    let calls = 0;
    for (; cpuSeconds(server.pid) - start < seconds; calls += 500) await load(500);
    return calls / (cpuSeconds(server.pid) - start);
  }
  await burn(WARM_UP_CPU_SECONDS);
  return { name, era, server, burn, rates: [] as number[] };
}

async function compare() {
  const all = [];
  for (const [name, eras] of Object.entries(ERAS)) for (const era of eras) all.push(await contestant(name, era));
  // In turns, since a shared machine's speed drifts.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { burn, rates } of all) {
      // V8 gives back heap and compiled code while a server waits for its turn.
      await burn(1);
      rates.push(await burn(1));
    }
  }
  await Promise.all(all.map(({ server }) => server.stop('SIGKILL')));

  const rows = all.map(({ name, era, rates }) => ({ server: name, era, calls: median(rates) }));
  printTable(`Calls of think per CPU-second of the server, median of ${ROUNDS} interleaved rounds`, rows);
  const best = Math.max(...rows.filter(({ server }) => server !== OURS).map(({ calls }) => calls));
  for (const { era, calls } of rows.filter(({ server }) => server === OURS))
    printTarget(
      `2x the best peer of either era, in the ${era} era`,
      `${(calls / best).toFixed(2)}x`,
      calls >= 2 * best,
    );
}

/** Resident memory also holds garbage and room that V8 has reserved, so a leak shows only in what is live. */
async function watchMemory() {
  const probePort = await freePort();
  const { server, origin } = await startOurs({
    NODE_OPTIONS: `--expose-gc --import ${new URL('heap-probe.mjs', import.meta.url).href}`,
    HEAP_PROBE_PORT: String(probePort),
  });
  const load = await loadFor(origin, 'handshake');
  const rows = [];
  for (let fifth = 1; fifth <= 5; fifth++) {
    await load(CALLS_FOR_MEMORY / 5);
    const resident = residentMb(server.pid);
    const live = await (await fetch(`http://127.0.0.1:${probePort}`)).text();
    rows.push({ calls: (fifth * CALLS_FOR_MEMORY) / 5, 'resident MB': resident, 'live MB': Number(live) });
  }
  await server.stop();
  printTable('Memory under steady calls', rows);
  const growth = rows.at(-1)!['live MB'] - rows[0]!['live MB'];
  printTarget('flat memory (under 2 MB more live after the first fifth)', `${growth.toFixed(1)} MB`, growth < 2);
}

export async function run() {
  await compare();
  await watchMemory();
}
