import { type Deadline, startDeadline, untilAborted } from '@devtools/platform/call';
import type { ToolContext } from '@devtools/plugin-sdk';
import type { Operation } from './operation.ts';

/** The context of one call. Its signal and timer are made on first use: they are costly, and a tool that answers at once needs neither. */
export class RunningCall implements ToolContext {
  declare readonly signal: AbortSignal;
  readonly caller: ToolContext['caller'];
  readonly deadline: number;
  readonly progress: ToolContext['progress'];
  readonly local: boolean;
  readonly namespace?: string;
  readonly baseUrl?: string;
  readonly mcp: ToolContext['mcp'];
  readonly #operation: Operation;
  readonly #timeoutMs: number;
  #timer?: Deadline;

  /** An own property, so that `{ ...context }` keeps it; one for all calls, or V8 would keep each call until a full collection. */
  static readonly #signal: PropertyDescriptor = {
    enumerable: true,
    get(this: RunningCall): AbortSignal {
      const { names, signal } = this.#operation;
      return (this.#timer ??= startDeadline(this.#timeoutMs, names[0] ?? '', signal)).signal;
    },
  };

  constructor(
    operation: Operation,
    timeoutMs: number,
    readonly traceId: string,
  ) {
    const { peer, progress = ignore, mcp } = operation;
    this.caller = peer.caller;
    this.deadline = Date.now() + timeoutMs;
    this.progress = progress;
    this.local = !peer.baseUrl;
    this.namespace = peer.namespace;
    this.baseUrl = peer.baseUrl;
    this.mcp = mcp;
    this.#operation = operation;
    this.#timeoutMs = timeoutMs;
    Object.defineProperty(this, 'signal', RunningCall.#signal);
  }

  async perform<T>(work: (context: ToolContext) => T | Promise<T>): Promise<T> {
    try {
      const result = work(this);
      return result instanceof Promise ? await untilAborted(result, this.signal) : result;
    } finally {
      this.#timer?.release();
    }
  }
}

function ignore(): void {}
