import { execFileSync } from 'node:child_process';
import { type Shape, startPlatform, type TestClient } from '@devtools/testing';
import { type SampleCall, sampleCalls, toolOf } from '../support/whole/calls.ts';
import { DOMAINS, startWorld } from '../support/whole/world.ts';
import { median, printTable, timeMs } from './measure.ts';

const SHAPES: Record<Shape, string> = { stdio: 'stdio', http: 'HTTP', services: 'gRPC' };
const RUNS = { 1: { warmUp: 5, timed: 15 }, 10: { warmUp: 1, timed: 5 } };

/** Of the product's processes among this one's descendants: the gateway, the services and their helpers. */
function productMb() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' }).trim().split('\n');
  const processes = table.map((line) => line.trim().split(/\s+/));
  const ours = new Set([String(process.pid)]);
  for (const _generation of [1, 2, 3]) for (const [pid, parent] of processes) if (ours.has(parent!)) ours.add(pid!);
  const product = processes.filter(([pid, , , ...args]) => ours.has(pid!) && args.join(' ').includes('/dist/'));
  return product.reduce((total, [, , kilobytes]) => total + Number(kilobytes), 0) / 1024;
}

/** No call repeats an earlier one, so no cache helps. */
async function timeCalls(client: TestClient, sample: SampleCall, size: keyof typeof RUNS) {
  const { warmUp, timed } = RUNS[size];
  const times = [];
  for (let run = 0; run < warmUp + timed; run++) {
    const mark = `${toolOf(sample).replaceAll('_', '')}${size}x${run}`;
    const input = sample.input(mark, size);
    times.push(
      await timeMs(async () => {
        const text = (await client.call(toolOf(sample), input)).texts.join('');
        if (!text.includes(sample.answer(mark))) throw new Error(`${sample.name} answered: ${text.slice(0, 300)}`);
      }),
    );
  }
  return median(times.slice(warmUp));
}

export async function run() {
  const world = await startWorld();
  const samples = sampleCalls(world.url);
  const rows = new Map(samples.map(({ name }) => [name, { tool: name }]));
  const peaks = { tool: 'highest resident MB, all processes' };
  for (const [shape, label] of Object.entries(SHAPES) as [Shape, string][]) {
    const platform = await startPlatform({ shape, domains: DOMAINS, env: world.env });
    const client = await platform.connect();
    for (const size of [1, 10] as const) {
      const column = size === 1 ? label : `${label} x10`;
      for (const sample of samples) {
        if ((size > 1 && sample.fixedSize) || (shape === 'stdio' && sample.name === 'create_upload')) continue;
        rows.get(sample.name)![column] = await timeCalls(client, sample, size);
        peaks[column] = Math.max(peaks[column] ?? 0, productMb());
      }
    }
    await platform.stop();
  }
  await world.stop();
  printTable(
    "Median ms of an uncached call, with the stand-in upstream's time, at the usual size and at ten times that",
    [...rows.values(), peaks],
  );
}
