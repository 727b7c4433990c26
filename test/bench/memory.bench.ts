// MEMORY_BENCH_SIZES=1000,10000 and MEMORY_BENCH_STORES=embedded make a shorter run.
import { spawn } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { builtApp, type Env, isolatedEnv, ROOT, runCommand, startPostgres, temporaryFolder } from '@devtools/testing';
import { Client } from 'pg';
import { medianMs, printTable, printTarget, timeMs } from './measure.ts';
import { GraphMaker } from './memory-data.ts';

const SIZES = (process.env.MEMORY_BENCH_SIZES ?? '1000,10000,100000').split(',').map(Number);
const STORES = (process.env.MEMORY_BENCH_STORES ?? 'embedded,PostgreSQL').split(',');
const PEER = join(ROOT, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js');
const RUNS = 21;
const PEER_RUNS = 3;

type Operations = Record<string, (run: number) => [operation: string, data: object]>;

function operationsOn(maker: GraphMaker, names: string[]): Operations {
  const { vocabulary } = maker;
  const long = vocabulary.slice(200).filter((word) => word.length > 7);
  let created = names.length;
  return {
    'search: rare word': (run) => ['search_nodes', { query: long[2000 + run] }],
    'search: common word': () => ['search_nodes', { query: 'service' }],
    'search: "the"': () => ['search_nodes', { query: 'the' }],
    'search: question': (run) => ['search_nodes', { query: `Which service uses the ${long[run]} database cache?` }],
    'search: typo': (run) => ['search_nodes', { query: long[run]!.replace(/(?<=^....)./, 'q') }],
    open_nodes: () => ['open_nodes', { names: [1, 2, 3].map(() => names[maker.below(names.length)]) }],
    create_entities: () => ['create_entities', { entities: [maker.entity(created++)] }],
    add_observations: () => [
      'add_observations',
      { observations: [{ entityName: names[maker.below(names.length)], contents: [maker.observation()] }] },
    ],
  };
}

/** Plain JSON-RPC on stdio for both servers, since the peer's answers outgrow the SDK client's buffer. */
async function connect(entry: string, env: Env) {
  const server = spawn(process.execPath, [entry], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  let id = 0;
  async function request(method: string, params: object) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    const { result, error } = JSON.parse((await lines.next()).value);
    if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
  }
  await request('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'bench', version: '0' },
  });
  return {
    call: (name: string, input: object) => request('tools/call', { name, arguments: input }),
    close: () => server.stdin.end(),
  };
}

async function measure(operations: Operations, runs: number, call: (operation: string, data: object) => Promise<void>) {
  const times: Record<string, number> = {};
  for (const [name, make] of Object.entries(operations))
    times[name] = await medianMs(runs, (run) => call(...make(run)));
  return times;
}

/** Does now what PostgreSQL would otherwise do after an import, in the background of the timed calls. */
async function settle(url: string) {
  const client = new Client(url);
  await client.connect();
  await client.query('VACUUM ANALYZE');
  await client.query('CHECKPOINT');
  await client.end();
}

async function measureStore(
  store: string,
  home: string,
  graphs: { size: number; file: string; operations: Operations }[],
) {
  const postgres = store === 'PostgreSQL' ? await startPostgres() : undefined;
  const env = { DATABASE_URL: postgres?.url, AUDIT_LOG: 'false' };
  const gateway = await connect(builtApp('gateway'), isolatedEnv(home, env));
  await gateway.call('memory', { operation: 'list_namespaces' });
  function measureGraph({ size, operations }: (typeof graphs)[number]) {
    return measure(operations, RUNS, (operation, data) =>
      gateway.call('memory', { operation, data, namespace: `of-${size}` }),
    );
  }

  const results = [];
  for (const graph of graphs) {
    const importMs = await timeMs(async () => {
      const { code, stderr } = await runCommand(['memory', 'import', graph.file, '--namespace', `of-${graph.size}`], {
        home,
        env,
      });
      if (code !== 0) throw new Error(stderr);
    });
    if (postgres) await settle(postgres.url);
    // Once to warm up.
    await measureGraph(graph);
    results.push({ importMs, times: await measureGraph(graph) });
  }
  const crowded = await measureGraph(graphs[0]!);
  gateway.close();
  await postgres?.stop();
  return { store, results, crowded };
}

function sum(times: Record<string, number>) {
  return Object.values(times).reduce((total, ms) => total + ms);
}

export async function run() {
  const home = temporaryFolder();
  const maker = new GraphMaker();
  const graphs = SIZES.map((size) => {
    const { names, jsonLines } = maker.graph(size);
    const file = join(home, `${size}.jsonl`);
    writeFileSync(file, jsonLines);
    return { size, file, operations: operationsOn(maker, names) };
  });

  const ours = [];
  for (const store of STORES) ours.push(await measureStore(store, home, graphs));
  const theirs = [];
  for (const { file, operations } of graphs) {
    const peer = await connect(PEER, isolatedEnv(home, { MEMORY_FILE_PATH: file }));
    theirs.push(await measure(operations, PEER_RUNS, peer.call));
    peer.close();
  }
  rmSync(home, { recursive: true, force: true });

  for (const [index, peer] of theirs.entries()) {
    const rows = Object.keys(peer).map((call) => ({
      call,
      'server-memory': peer[call]!,
      ...Object.fromEntries(ours.map(({ store, results }) => [store, results[index]!.times[call]!])),
    }));
    printTable(
      `${SIZES[index]!.toLocaleString('en')} entities of five observations: median ms through MCP on stdio`,
      rows,
    );
  }
  const largest = SIZES.at(-1)!.toLocaleString('en');
  for (const { store, results, crowded } of ours) {
    const { importMs, times } = results.at(-1)!;
    const ratios = Object.entries(theirs.at(-1)!).map(([call, ms]) => ({ call, ratio: ms / times[call]! }));
    const { call, ratio } = ratios.sort((a, b) => a.ratio - b.ratio)[0]!;
    const growth = sum(crowded) / sum(results[0]!.times);
    printTarget(
      `${store}: every call 20x faster at ${largest}`,
      `${ratio.toFixed(1)}x at least (${call})`,
      ratio >= 20,
    );
    printTarget(
      `${store}: ${largest} imported in two minutes`,
      `${(importMs / 1000).toFixed(0)} s`,
      importMs < 120_000,
    );
    printTarget(
      `${store}: the smallest graph no slower beside the others (within 1.25x)`,
      `${growth.toFixed(2)}x`,
      growth < 1.25,
    );
  }
}
