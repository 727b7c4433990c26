import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from './environment.ts';

interface ProcessOptions {
  env?: Env;
  cwd?: string;
}

const PATIENCE_MS = 60_000;
/** A benchmark's logs would otherwise fill the memory. */
const KEPT_CHARACTERS = 8 * 2 ** 20;

const running = new Set<ChildProcessWithoutNullStreams>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** A child process whose output is kept, and which does not outlive the tests. */
export class RunningProcess {
  stdout = '';
  stderr = '';
  readonly child: ChildProcessWithoutNullStreams;
  /** The exit code, or null if a signal ended it. */
  readonly exited: Promise<number | null>;

  constructor(command: string, args: string[], options: ProcessOptions = {}) {
    this.child = spawn(command, args, options);
    running.add(this.child);
    for (const stream of ['stdout', 'stderr'] as const) {
      this.child[stream].setEncoding('utf8').on('data', (text: string) => {
        if (this[stream].length < KEPT_CHARACTERS) this[stream] += text;
      });
    }
    this.child.stdin.on('error', () => {});
    this.child.on('error', (error) => (this.stderr += error.message));
    this.exited = new Promise<number | null>((resolve) => this.child.on('close', resolve)).finally(() =>
      running.delete(this.child),
    );
  }

  get pid(): number {
    return this.child.pid ?? 0;
  }

  /** The JSON log lines so far. */
  get logs(): Record<string, unknown>[] {
    return this.stderr
      .split('\n')
      .slice(0, -1)
      .flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
  }

  async waitForOutput(pattern: RegExp, patienceMs: number = PATIENCE_MS): Promise<RegExpExecArray> {
    for (const start = Date.now(); ; await sleep(10)) {
      const match = pattern.exec(this.stdout) ?? pattern.exec(this.stderr);
      if (match) return match;
      if (!running.has(this.child) || Date.now() - start > patienceMs) {
        throw new Error(`${this.child.spawnargs.join(' ')} never printed ${pattern}:\n${this.stdout}${this.stderr}`);
      }
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

/** Resolves once the process has printed `ready`. */
export async function startProcess(
  command: string,
  args: string[],
  options: ProcessOptions & { ready: RegExp; patienceMs?: number },
): Promise<RunningProcess> {
  const started = new RunningProcess(command, args, options);
  await started.waitForOutput(options.ready, options.patienceMs);
  return started;
}
