import { setTimeout as sleep } from 'node:timers/promises';
import { type Platform, startPlatform, type TestClient } from '@devtools/testing';
import { type SampleCall, sampleCalls, toolOf } from './calls.ts';
import { type Disruption, disruptionsOf } from './disruptions.ts';
import { DOMAINS, startWorld } from './world.ts';

/** The calls of the mix, and the service that each needs. */
const MIX = {
  think: 'gateway',
  search_packages: 'registry',
  internet_search: 'search',
  fetch_url: 'fetch',
  'memory:create_entities': 'memory',
  'memory:search_nodes': 'memory',
  process_document: 'documents',
  parse_csv: 'documents',
};
const DEADLINE_S = 6;
/** For a busy machine to get an answer out once the deadline has passed. */
const LATE_MS = (DEADLINE_S + 4) * 1000;
const RECOVERY_MS = 30_000;
const PAUSE_MS = 100;

/** Steady calls to the six processes, each checked, while one thing after another is broken. */
export class Soak {
  /** What the platform promised not to do. */
  readonly violations: string[] = [];
  readonly counts = { calls: 0, excusedFailures: 0, slowestMs: 0 };
  private readonly written: string[] = [];
  private readonly lastGoodStart = new Map<string, number>();
  private disruption?: Disruption;
  private running = true;
  private readonly loops: Promise<void>[];

  private constructor(
    readonly platform: Platform,
    private readonly world: Awaited<ReturnType<typeof startWorld>>,
    private readonly client: TestClient,
    samples: SampleCall[],
  ) {
    this.loops = samples.map((sample) => this.keepCalling(sample));
  }

  static async start() {
    const world = await startWorld();
    const env = {
      ...world.env,
      TOOL_TIMEOUT: `${DEADLINE_S}s`,
      DOCUMENT_WAIT: `${DEADLINE_S}s`,
      FETCH_TIMEOUT: `${DEADLINE_S}s`,
      SEARCH_BACKOFF: '1s',
      AUDIT_LOG: 'false',
    };
    const platform = await startPlatform({ shape: 'services', domains: DOMAINS, env });
    const client = await platform.connect();
    const samples = sampleCalls(world.url).filter(({ name }) => name in MIX);
    for (const sample of samples) await client.call(toolOf(sample), sample.input('first', 1));
    return new Soak(platform, world, client, samples);
  }

  get disruptions() {
    return disruptionsOf(this.platform, this.world);
  }

  /** Returns how long every tool took to work again, with no help. */
  async endure(disruption: Disruption, ms: number) {
    this.disruption = disruption;
    await disruption.begin();
    await sleep(ms);
    await disruption.end();
    const ended = Date.now();
    while (Object.keys(MIX).some((name) => (this.lastGoodStart.get(name) ?? 0) < ended)) {
      if (Date.now() - ended > RECOVERY_MS)
        throw new Error(`No recovery from: ${disruption.name}. ${this.violations.join('\n')}`);
      await sleep(50);
    }
    this.disruption = undefined;
    return Date.now() - ended;
  }

  /** Stops the calls, and looks for every write that was acknowledged. */
  async finish() {
    this.running = false;
    await Promise.all(this.loops);
    const exported = await (await fetch(`${this.platform.url}/memory/default`)).text();
    const stored = new Set(
      exported
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).name),
    );
    return { acknowledged: this.written.length, lost: this.written.filter((mark) => !stored.has(`${mark}-2`)) };
  }

  async stop() {
    this.running = false;
    await this.world.stop();
    await this.platform.stop();
  }

  private async keepCalling(sample: SampleCall) {
    for (let turn = 0; this.running; turn++) {
      await this.callOnce(sample, `mark${turn}`);
      await sleep(PAUSE_MS);
    }
  }

  private async callOnce(sample: SampleCall, mark: string) {
    const [start, before] = [Date.now(), this.disruption];
    const text = await this.client.call(toolOf(sample), sample.input(mark, 1)).then(
      ({ isError, texts }) => (isError ? `error: ${texts.join('').replaceAll(mark, '')}` : texts.join('')),
      (error) => `no answer: ${error.message}`,
    );
    const ms = Date.now() - start;
    this.counts.calls++;
    this.counts.slowestMs = Math.max(this.counts.slowestMs, ms);

    const during = this.disruption ?? before;
    const where = `${sample.name} with ${during?.name ?? 'nothing broken'}`;
    if (ms > LATE_MS) this.violations.push(`${where} hung for ${ms} ms`);
    if (!text.startsWith('error: ') && text.includes(sample.answer(mark))) {
      this.lastGoodStart.set(sample.name, start);
      if (sample.name === 'memory:create_entities') this.written.push(mark);
    } else if (
      [before, this.disruption].some((each) => each?.harms.includes(MIX[sample.name])) &&
      !/^no answer|failed unexpectedly/.test(text)
    ) {
      this.counts.excusedFailures++;
    } else {
      this.violations.push(`${where}: ${text.slice(0, 200)}`);
    }
  }
}
