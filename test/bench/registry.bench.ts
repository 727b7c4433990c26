import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import {
  builtApp,
  isolatedEnv,
  ROOT,
  RunningProcess,
  startPlatform,
  startUpstream,
  temporaryFolder,
  type TestClient,
  type Upstream,
} from '@devtools/testing';
import { median, medianMs, printTable, printTarget, timeMs } from './measure.ts';

const RUNS = 5;
const LATENCY_MS = 50;
const PACKAGES = 100;
/** The sizes that the packages take in turn, as numbers of versions. */
const HISTORIES = [12, 25, 40, 60, 90, 130, 200, 300, 450, 900];
const HUGE_HISTORY = 40_000;
const NCU = join(ROOT, 'node_modules/npm-check-updates/build');

function versionAt(index: number) {
  return `${1 + Math.floor(index / 50)}.${Math.floor(index / 5) % 10}.${index % 5}`;
}

function documentWith(count: number) {
  const dependencies = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`dependency-${index}`, '^1.2.3']));
  const versions = Array.from({ length: count }, (_, index) => {
    const version = versionAt(index);
    const dist = {
      integrity: `sha512-${createHash('sha512').update(version).digest('base64')}`,
      tarball: `https://files.test/package/-/package-${version}.tgz`,
    };
    return [version, { name: 'package', version, dependencies, engines: { node: '>=18' }, dist }];
  });
  const json = JSON.stringify({
    name: 'package',
    'dist-tags': { latest: versionAt(count - 1) },
    versions: Object.fromEntries(versions),
  });
  return { megabytes: json.length / 2 ** 20, body: gzipSync(json) };
}

/** Names end in their number of versions. A new prefix makes a set that no cache has seen. */
function dependenciesNamed(prefix: string) {
  return Object.fromEntries(
    Array.from({ length: PACKAGES }, (_, index) => [
      `${prefix}${index}-${HISTORIES[index % HISTORIES.length]}`,
      '^1.0.0',
    ]),
  );
}

function assertLatest(latestByName: Record<string, string>) {
  assert.equal(Object.keys(latestByName).length, PACKAGES);
  for (const [name, latest] of Object.entries(latestByName))
    assert.equal(latest.replace('^', ''), versionAt(Number(name.split('-')[1]) - 1));
}

function latestIn(records: { name: string; latestVersion: string }[]) {
  return Object.fromEntries(records.map(({ name, latestVersion }) => [name, latestVersion]));
}

function search(client: TestClient, data: object) {
  return client.json('search_packages', { ecosystem: 'npm', data });
}

async function compareWithNcu(client: TestClient, registry: Upstream) {
  const cwd = temporaryFolder();
  const env = isolatedEnv(cwd, { NPM_CONFIG_REGISTRY: registry.url, NO_UPDATE_NOTIFIER: '1' });
  const data = dependenciesNamed('command');
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ dependencies: data }));

  async function node(...args: string[]) {
    const command = new RunningProcess(process.execPath, args, { cwd, env });
    command.child.stdin.end();
    assert.equal(await command.exited, 0, command.stderr);
    return JSON.parse(command.stdout);
  }

  /** Times the second run in one process, so that neither start-up nor a cold JIT counts against it. */
  async function ncuLoaded(concurrency?: number) {
    const { ms, latest } = await node(
      '--input-type=module',
      '-e',
      `
      import { run } from ${JSON.stringify(join(NCU, 'index.js'))};
      const check = (dependencies) => run({ packageData: { dependencies }, ...${JSON.stringify({ registry: registry.url, concurrency })} });
      await check(${JSON.stringify(dependenciesNamed('warm'))});
      const start = performance.now();
      const latest = await check(${JSON.stringify(data)});
      console.log(JSON.stringify({ ms: performance.now() - start, latest }));`,
    );
    assertLatest(latest);
    return ms;
  }

  const call = [builtApp('gateway'), 'call', 'search_packages', JSON.stringify({ ecosystem: 'npm', data })];
  const contenders = {
    'mcp-devtools, running': (run: number) =>
      timeMs(async () => assertLatest(latestIn(await search(client, dependenciesNamed(`cold${run}x`))))),
    'npm-check-updates, loaded': () => ncuLoaded(),
    'npm-check-updates, loaded, concurrency 64': () => ncuLoaded(64),
    'mcp-devtools call, with start-up': () => timeMs(async () => assertLatest(latestIn(await node(...call)))),
    'ncu, with start-up': () =>
      timeMs(async () => assertLatest(await node(join(NCU, 'cli.js'), '--jsonUpgraded', '--registry', registry.url))),
  };
  const samples = Object.entries(contenders).map(([tool, measure]) => ({ tool, measure, times: [] as number[] }));
  for (let run = 0; run < RUNS; run++) for (const { measure, times } of samples) times.push(await measure(run));
  rmSync(cwd, { recursive: true });

  const rows = samples.map(({ tool, times }) => ({ tool, ms: median(times) }));
  printTable(`${PACKAGES} uncached look-ups, ${LATENCY_MS} ms away, median of ${RUNS} interleaved runs`, rows);
  const ratio = rows[1].ms / rows[0].ms;
  printTarget('2x as fast as npm-check-updates, both running', `${ratio.toFixed(1)}x`, ratio >= 2);
}

async function measureCache(client: TestClient, registry: Upstream) {
  const data = dependenciesNamed('warm');
  const again = await medianMs(51, () => search(client, data));
  printTarget(`the same ${PACKAGES} again in under 10 ms`, `${again.toFixed(1)} ms`, again < 10);

  const before = registry.requests.length;
  const alone = await timeMs(() => search(client, { 'alone-200': '*' }));
  const together = await timeMs(() =>
    Promise.all(Array.from({ length: 100 }, () => search(client, { 'together-200': '*' }))),
  );
  const requests = registry.requests.length - before - 1;
  printTarget(
    '100 identical calls at once make one request',
    `${requests}, in ${together.toFixed(0)} ms against ${alone.toFixed(0)} ms for one call`,
    requests === 1,
  );
}

async function measureStall(client: TestClient, megabytes: number) {
  const waits: number[] = [];
  const huge = { done: false };
  const reading = timeMs(() => search(client, { [`huge-${HUGE_HISTORY}`]: '^1.0.0' })).finally(
    () => (huge.done = true),
  );
  while (!huge.done) {
    waits.push(await timeMs(() => search(client, { 'alone-200': '*' })));
    await sleep(2);
  }
  const worst = Math.max(...waits);
  const measured = `${median(waits).toFixed(1)} ms median and ${worst.toFixed(0)} ms at worst, over the ${(await reading).toFixed(0)} ms that it took`;
  printTarget(`other calls wait under 100 ms during a ${megabytes.toFixed(0)} MB document`, measured, worst < 100);
}

export async function run() {
  const documents = new Map([...HISTORIES, HUGE_HISTORY].map((count) => [String(count), documentWith(count)]));
  const registry = await startUpstream(async ({ url }) => {
    await sleep(LATENCY_MS);
    const document = documents.get(url.pathname.split('-')[1]);
    return (
      document && { body: document.body, headers: { 'content-type': 'application/json', 'content-encoding': 'gzip' } }
    );
  });
  const platform = await startPlatform({ shape: 'stdio', env: { NPM_CONFIG_REGISTRY: registry.url } });
  const client = await platform.connect();

  await search(client, dependenciesNamed('warm'));
  await compareWithNcu(client, registry);
  await measureCache(client, registry);
  await measureStall(client, documents.get(String(HUGE_HISTORY))!.megabytes);
  await platform.stop();
  await registry.stop();
}
