import { pause } from '@devtools/platform/call';
import type { Settings } from '@devtools/platform/config';
import { DevtoolsError } from '@devtools/platform/errors';
import { type HttpResponse, retryAfterMs, statusError } from '@devtools/platform/http';
import type { z } from 'zod';
import type { Channel, Channels } from '../../channel.ts';
import { errorReply } from './replies.ts';

const RATE_LIMIT_RETRIES = 3;
const LONGEST_PAUSE_MS = 3000;
const KEY_REFUSED =
  'Brave refused the API key. The operator should check BRAVE_API_KEY, and that its plan covers this search.';

/** Requests to Brave, at the pace that its plan allows. */
export class BraveApi {
  private readonly channel: Channel;
  private readonly learnsRate: boolean;
  private keyRefused = false;

  constructor(apiKey: string, settings: Settings, channels: Channels) {
    this.learnsRate = settings.BRAVE_REQUESTS_PER_SECOND === undefined;
    this.channel = channels.open({
      provider: 'brave',
      baseUrl: `${settings.BRAVE_BASE_URL.replace(/\/res\/v1$/, '')}/res/v1`,
      headers: { accept: 'application/json', 'x-subscription-token': apiKey },
      perSecond: settings.BRAVE_REQUESTS_PER_SECOND ?? 1,
      mayStoreResults: settings.BRAVE_CACHE_RESULTS,
    });
  }

  get<Reply>(path: string, parameters: URLSearchParams, schema: z.ZodType<Reply>, signal: AbortSignal): Promise<Reply> {
    const target = `${path}?${parameters.toString()}`;
    return this.channel.cached(target, signal, async (loadSignal) =>
      (await this.send(target, loadSignal)).json(schema),
    );
  }

  /** Every request costs quota, so this reports what the last one showed. */
  async check(): Promise<void> {
    if (this.keyRefused) throw new DevtoolsError('failed_precondition', KEY_REFUSED);
    await this.channel.requireNoBackoff();
  }

  private async send(target: string, signal: AbortSignal): Promise<HttpResponse> {
    for (let retries = 0; ; retries++) {
      const response = await this.channel.send(target, signal);
      const limits = readLimits(response);
      if (this.learnsRate && limits.perSecond) this.channel.perSecond = limits.perSecond;
      if (response.ok) {
        this.keyRefused = false;
        return response;
      }

      const { code = '', detail = '' } = errorIn(response);
      if (response.status === 402 || /QUOTA|USAGE_LIMIT/.test(code) || (response.status === 429 && limits.isSpent)) {
        throw await this.channel.backOff('Brave is out of quota.');
      }
      if (response.status !== 429) throw this.explain(response, code, detail);
      if (retries === RATE_LIMIT_RETRIES || limits.resetMs > LONGEST_PAUSE_MS) throw statusError(response);
      await pause(limits.resetMs, signal);
    }
  }

  private explain(response: HttpResponse, code: string, detail: string): DevtoolsError {
    // A bad key is a 422.
    if (code.startsWith('SUBSCRIPTION') || response.status === 401 || response.status === 403) {
      this.keyRefused = true;
      return new DevtoolsError('failed_precondition', KEY_REFUSED);
    }
    if (response.status >= 500 || !detail) return statusError(response);
    return new DevtoolsError('invalid_argument', `Brave refused the search: ${detail.slice(0, 200)}`);
  }
}

/** Each header holds a figure for the second and one for the month. A monthly limit of 0 means none. */
function readLimits({ headers }: HttpResponse): { perSecond?: number; isSpent: boolean; resetMs: number } {
  const [limit, remaining, reset] = ['limit', 'remaining', 'reset'].map((name) =>
    headers[`x-ratelimit-${name}`]?.split(',').map(Number),
  );
  return {
    perSecond: limit?.[0],
    isSpent: remaining?.[1] === 0 && limit?.[1] !== 0,
    resetMs: retryAfterMs(headers) ?? (reset?.[0] || 1) * 1000,
  };
}

function errorIn(response: HttpResponse): { code?: string; detail?: string } {
  try {
    return response.json(errorReply).error;
  } catch {
    // A proxy's error page says no more than its status.
    return {};
  }
}
