import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtApp, isolatedEnv, ROOT, RunningProcess, temporaryFolder } from '@devtools/testing';
import { median, printTable, printTarget, residentMb } from './measure.ts';

const RUNS = 15;
const SERVERS = {
  'mcp-devtools': builtApp('gateway'),
  'server-memory': join(ROOT, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js'),
};
const OPENING = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '0' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

async function startOnce(entry: string, home: string) {
  const start = performance.now();
  const server = new RunningProcess(process.execPath, [entry], { env: isolatedEnv(home) });
  server.child.stdin.write(OPENING.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''));
  while (!server.stdout.includes('"inputSchema"')) await once(server.child.stdout, 'data');
  const ms = performance.now() - start;
  await sleep(200);
  const mb = residentMb(server.pid);
  await server.stop();
  return { ms, mb };
}

export async function run() {
  const home = temporaryFolder();
  const samples = Object.entries(SERVERS).map(([server, entry]) => ({
    server,
    entry,
    ms: [] as number[],
    mb: [] as number[],
  }));
  for (let round = 0; round < RUNS; round++) {
    for (const sample of samples) {
      const { ms, mb } = await startOnce(sample.entry, home);
      sample.ms.push(ms);
      sample.mb.push(mb);
    }
  }
  rmSync(home, { recursive: true });

  const rows = samples.map(({ server, ms, mb }) => ({ server, ms: median(ms), 'idle MB': median(mb) }));
  const [ours, peer] = [rows[0]!, rows[1]!];
  printTable(`From spawning to the first tools/list on stdio, median of ${RUNS} interleaved runs`, rows);
  printTarget('no slower than server-memory', `${(peer.ms / ours.ms).toFixed(2)}x its speed`, ours.ms <= peer.ms);
  printTarget('under 90 MB idle', `${ours['idle MB'].toFixed(0)} MB`, ours['idle MB'] < 90);
}
