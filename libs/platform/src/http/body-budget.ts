import type { Readable } from 'node:stream';
import { DevtoolsError } from '../errors/index.ts';
import { megabytes } from '../units/index.ts';

/** Bounds the bytes of all replies that are still arriving, each of which may be within its own limit. */
export class BodyBudget {
  private readonly held = new Map<Readable, number>();
  private total = 0;

  constructor(private readonly maxBytes: number) {}

  /** Past the budget, the largest reply is ended, so that a few huge ones cannot crowd out the ordinary. */
  charge(body: Readable, bytes: number): void {
    if (body.destroyed) return;
    if (!this.held.has(body)) body.once('close', () => this.release(body));
    this.held.set(body, (this.held.get(body) ?? 0) + bytes);
    this.total += bytes;
    if (this.total <= this.maxBytes || this.held.size === 1) return;

    const [largest] = [...this.held].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
    this.release(largest);
    const message = `The replies being read together passed ${megabytes(this.maxBytes)}, and this was the largest.`;
    largest.destroy(new DevtoolsError('resource_exhausted', message, { retryAfterMs: 5000 }));
  }

  private release(body: Readable): void {
    this.total -= this.held.get(body) ?? 0;
    this.held.delete(body);
  }
}
