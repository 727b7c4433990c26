// BENCH_QUICK=1 makes a shorter run.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type PlatformOptions, runCommand, startPlatform, temporaryFolder, type TestClient } from '@devtools/testing';
import { cpuSeconds, median, medianMs, printTable, printTarget, timeMs } from './measure.ts';

const QUICK = Boolean(process.env.BENCH_QUICK);
const ROUNDS = QUICK ? 3 : 9;
const CALLS = QUICK ? 2000 : 10_000;
const STARTS = QUICK ? 3 : 21;
const IN_FLIGHT = 16;
/** Two series of the same thing differ by about this much. */
const NOISE = 1.05;

/** The built-in `think` again, as a plugin. */
const TWIN = `import { definePlugin, defineTool, z } from 'mcp-devtools-platform/plugin';
const input = z.object({ thought: z.string() });
export default definePlugin({
  name: 'twin',
  description: 'Echoes.',
  setup: () => ({ tools: [defineTool({ name: 'twink', description: 'Echoes.', input, run: ({ thought }) => thought })] }),
});`;

async function cpuMicroseconds(client: TestClient, tool: string) {
  const before = cpuSeconds(client.pid!);
  let left = CALLS;
  async function keepCalling() {
    while (left-- > 0) if ((await client.call(tool, { thought: 'hello' })).isError) throw new Error(`${tool} failed`);
  }
  await Promise.all(Array.from({ length: IN_FLIGHT }, keepCalling));
  return ((cpuSeconds(client.pid!) - before) * 1e6) / CALLS;
}

/** Medians of interleaved rounds, after one that warms up. */
async function compare(rounds: number, cases: Record<string, () => Promise<number>>) {
  const series = Object.entries(cases).map(([name, measure]) => ({ name, measure, values: [] as number[] }));
  for (let round = 0; round <= rounds; round++) for (const { measure, values } of series) values.push(await measure());
  return series.map(({ name, values }) => ({ case: name, median: median(values.slice(1)) }));
}

async function compareCalls(client: TestClient) {
  const rows = await compare(ROUNDS, {
    'built-in': () => cpuMicroseconds(client, 'think'),
    plugin: () => cpuMicroseconds(client, 'twink'),
  });
  const ratio = rows[1]!.median / rows[0]!.median;
  printTable("The gateway's CPU for one call on stdio, in µs", rows);
  printTarget('a plugin call costs no more than a built-in one, within 5%', `${ratio.toFixed(2)}x`, ratio <= NOISE);
}

async function compareStarts(home: string, twin: string[]) {
  function start(config: PlatformOptions['config'], ...args: string[]) {
    return () => timeMs(() => runCommand(['tools', ...args], { home, config }));
  }
  const rows = await compare(STARTS, {
    'built-in plugins turned off': start({ enabled_tools: { workflow: false, maxkb: false, weather: false } }),
    'no plugin configured': start({}),
    'one TypeScript plugin': start({}, ...twin),
  });
  const ratio = rows[1]!.median / rows[0]!.median;
  printTable('`mcp-devtools tools` from start to end, in ms', rows);
  printTarget('the built-in plugins do not slow start-up, within 5%', `${ratio.toFixed(2)}x`, ratio <= NOISE);
}

async function timeWorkflow(client: TestClient) {
  async function walk() {
    const { session_id } = await client.json('initiate_session', { question: 'Scale deployment web to 5 replicas' });
    for (const step of ['get_workflow', 'get_toolchain', 'get_tool', 'generate_command'])
      await client.json(step, { session_id });
    await client.json('confirm_command', { session_id, user_response: 'yes' });
  }
  printTable('Six calls from a question to an approved command, in ms', [
    { first: await timeMs(walk), later: await medianMs(51, walk) },
  ]);
}

export async function run() {
  const home = temporaryFolder();
  writeFileSync(join(home, 'twin.ts'), TWIN);
  const args = ['--app', join(home, 'twin.ts')];
  const platform = await startPlatform({ shape: 'stdio', home, args, env: { AUDIT_LOG: 'false' } });
  const client = await platform.connect();
  await compareCalls(client);
  await timeWorkflow(client);
  await platform.stop();
  await compareStarts(home, args);
  rmSync(home, { recursive: true });
}
