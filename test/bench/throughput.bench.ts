import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { builtApp, freePort, Platform, type RunningProcess, startProcess } from '@devtools/testing';
import { Pool } from 'undici';
import { peersFolder } from '../support/peers.ts';
import { keyEntry, send, statelessCall, toolCall } from '../support/requests.ts';
import { cpuSeconds, printTable, printTarget, residentMb } from './measure.ts';

const CONNECTIONS = 16;
/** The JIT needs about this much before the figures settle. */
const WARM_UP_CPU_SECONDS = 6;
const MEASURED_CPU_SECONDS = 4;
const CALLS_FOR_MEMORY = 1_000_000;
const PEERS = { 'sdk-1-session': ['handshake'], fastmcp: ['handshake'], 'mcp-nest': ['handshake', 'stateless'] };

interface Target {
  server: RunningProcess;
  origin: string;
}

/** With a key, the rate limit, metrics and the audit log all at work. */
async function startOurs(): Promise<Target> {
  const config = { auth: { api_keys: [keyEntry('bench')] }, rate_limit: { per_minute: 1e9 } };
  const { env, home } = new Platform({ shape: 'http', config, env: { METRICS_PORT: String(await freePort()) } });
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

async function callsPerCpuSecond({ server, origin }: Target, era: string) {
  const load = await loadFor(origin, era);
  async function burn(seconds: number) {
    const start = cpuSeconds(server.pid);
    let calls = 0;
    for (; cpuSeconds(server.pid) - start < seconds; calls += 1000) await load(1000);
    return calls / (cpuSeconds(server.pid) - start);
  }
  await burn(WARM_UP_CPU_SECONDS);
  const rate = await burn(MEASURED_CPU_SECONDS);
  await server.stop('SIGKILL');
  return rate;
}

async function compare() {
  const ours = {
    handshake: await callsPerCpuSecond(await startOurs(), 'handshake'),
    stateless: await callsPerCpuSecond(await startOurs(), 'stateless'),
  };
  const peers = [];
  for (const [server, eras] of Object.entries(PEERS)) {
    const rates: Record<string, number> = {};
    for (const era of eras) rates[era] = await callsPerCpuSecond(await startPeer(server), era);
    peers.push({ server, rates });
  }
  printTable('Calls of think per CPU-second of the server', [
    { server: 'mcp-devtools', ...ours },
    ...peers.map(({ server, rates }) => ({ server, ...rates })),
  ]);
  const best = Math.max(...peers.flatMap(({ rates }) => Object.values(rates)));
  for (const [era, rate] of Object.entries(ours))
    printTarget(`2x the best peer of either era, in the ${era} era`, `${(rate / best).toFixed(2)}x`, rate >= 2 * best);
}

async function watchMemory() {
  const { server, origin } = await startOurs();
  const load = await loadFor(origin, 'handshake');
  const rows = [];
  for (let fifth = 1; fifth <= 5; fifth++) {
    await load(CALLS_FOR_MEMORY / 5);
    rows.push({ calls: (fifth * CALLS_FOR_MEMORY) / 5, 'resident MB': residentMb(server.pid) });
  }
  await server.stop();
  printTable('Memory under steady calls', rows);
  const growth = rows.at(-1)!['resident MB'] - rows[0]!['resident MB'];
  printTarget('flat memory (under 10 MB of growth after the first fifth)', `${growth.toFixed(1)} MB`, growth < 10);
}

export async function run() {
  await compare();
  await watchMemory();
}
