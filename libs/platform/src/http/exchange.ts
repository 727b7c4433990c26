import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, request } from 'undici';
import { abortReason, type Deadline, startDeadline, untilAborted } from '../call/index.ts';
import { codeOf, DevtoolsError } from '../errors/index.ts';
import { traceHeaders } from '../telemetry/index.ts';
import { MEGABYTE } from '../units/index.ts';
import type { BodyBudget } from './body-budget.ts';
import { ACCEPT_ENCODING, limitedBody } from './body.ts';
import { firstHop, headersOf, type Hop, nextHop } from './hops.ts';
import { observeAttempt } from './observe.ts';
import type { HttpRequest } from './request.ts';
import { type HttpStream, nameOf, type ResponseHead } from './response.ts';
import { pauseAfterFailure, pauseAfterResponse } from './retry.ts';
import type { Routes } from './routes.ts';

const DEFAULT_TIMEOUT_MS = 20_000;
const DEFAULT_MAX_BYTES = 20 * MEGABYTE;
const DEFAULT_MAX_REDIRECTS = 10;

export interface Network {
  routes: Routes;
  userAgent: string;
  budget: BodyBudget;
  /** The one origin that needs no check, because the operator chose it. */
  trustedOrigin?: string;
}

interface RawResponse extends ResponseHead {
  raw: Readable & { dump(): Promise<unknown> };
}

/** One request from start to end: its redirects, retries and body, under one deadline. */
export class Exchange {
  private hop: Hop;
  private readonly deadline: Deadline;

  constructor(
    private readonly network: Network,
    address: string | URL,
    private readonly options: HttpRequest,
  ) {
    this.hop = firstHop(address, options);
    this.deadline = startDeadline(
      options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      `The request to ${this.target}`,
      options.signal,
    );
  }

  async open(): Promise<HttpStream> {
    try {
      const { raw, ...head } = await this.followRedirects();
      const body = limitedBody(raw, head, {
        maxBytes: this.options.maxBytes ?? DEFAULT_MAX_BYTES,
        budget: this.options.isPassedOn ? undefined : this.network.budget,
        decode: this.hop.method !== 'HEAD' && head.status !== 204 && head.status !== 304,
        explain: (error) => this.explain(error),
      });
      return { ...head, body: body.once('close', this.deadline.release) };
    } catch (error) {
      this.deadline.release();
      throw this.explain(error);
    }
  }

  private async followRedirects(): Promise<RawResponse> {
    const { maxRedirects = DEFAULT_MAX_REDIRECTS, beforeHop } = this.options;
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      await beforeHop?.(this.hop.url);
      const response = await this.sendWithRetries();
      if (maxRedirects === 0 || response.status < 300 || response.status > 399) return response;
      const next = this.redirectOf(response);
      if (!next) return response;
      this.hop = next;
    }
    throw new DevtoolsError('failed_precondition', `${this.target} redirected more than ${maxRedirects} times.`);
  }

  private redirectOf({ status, headers, raw }: RawResponse): Hop | undefined {
    const next = nextHop(this.hop, status, headers.location);
    if (next) void raw.dump().catch(() => {});
    return next;
  }

  private async sendWithRetries(): Promise<RawResponse> {
    const retries = this.options.retries ?? (this.hop.method === 'GET' || this.hop.method === 'HEAD' ? 2 : 0);
    for (let attempt = 0; ; attempt++) {
      let pause: number | undefined;
      try {
        const response = await this.send();
        pause = pauseAfterResponse(response.status, response.headers, attempt);
        if (attempt === retries || pause === undefined || Date.now() + pause >= this.deadline.at) return response;
        await response.raw.dump();
      } catch (error) {
        pause = pauseAfterFailure(error, attempt);
        if (attempt === retries || pause === undefined) throw error;
      }
      await sleep(pause, undefined, { signal: this.deadline.signal });
    }
  }

  private async send(): Promise<RawResponse> {
    const { routes, userAgent, trustedOrigin } = this.network;
    const { url, method, body } = this.hop;
    const { upstream } = this.options;
    const { signal } = this.deadline;
    const trusted = url.origin === trustedOrigin;
    const dispatcher = await untilAborted(routes.to(url, trusted), signal);

    return observeAttempt(this.hop, { upstream, trusted }, async () => {
      const headers = {
        'user-agent': userAgent,
        'accept-encoding': ACCEPT_ENCODING,
        ...(trusted && traceHeaders()),
        ...headersOf(this.hop),
      };
      // undici notices an abort only once it has a connection.
      const response = await untilAborted(request(url, { dispatcher, method, headers, body, signal }), signal);
      const status = response.statusCode;
      const raw = response.body.on('error', () => {});
      return { upstream, url, status, ok: status >= 200 && status < 300, headers: flatten(response.headers), raw };
    });
  }

  private explain(error: unknown): DevtoolsError {
    if (this.deadline.signal.aborted) return abortReason(this.deadline.signal);
    if (error instanceof DevtoolsError) return error;
    const code = codeOf(error) ?? 'the connection failed';
    const hint = /CERT|SIGNATURE/.test(code)
      ? ' If a private authority signed it, name that in NODE_EXTRA_CA_CERTS.'
      : '';
    return new DevtoolsError('unavailable', `Could not read from ${this.target}: ${code}.${hint}`, { cause: error });
  }

  private get target(): string {
    return nameOf({ upstream: this.options.upstream, url: this.hop.url });
  }
}

function flatten(headers: Dispatcher.ResponseData['headers']): ResponseHead['headers'] {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value].flat().join(', ')]));
}
